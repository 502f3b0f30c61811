mod seats;
mod seeking;

use super::*;
