mod file;
mod text;
