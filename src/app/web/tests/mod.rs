mod merge;
mod shell;
