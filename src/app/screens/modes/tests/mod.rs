mod loading;

use super::*;
