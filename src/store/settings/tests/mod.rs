mod file;
mod networking;
mod text;
