mod seeking;

use super::*;
