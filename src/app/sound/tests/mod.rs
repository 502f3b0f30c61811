mod hearing;
