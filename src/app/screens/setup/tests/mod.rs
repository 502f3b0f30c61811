mod choosing;

use super::*;
