return require("lib.ladder").rung(8)
