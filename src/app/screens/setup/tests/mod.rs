mod choosing;

use super::*;
mod values;
