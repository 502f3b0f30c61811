return require("lib.ladder").rung(1)
