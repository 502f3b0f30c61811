mod playing;
