mod hints;
mod playing;
