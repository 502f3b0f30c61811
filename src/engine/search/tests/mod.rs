mod searches;
mod solving;
