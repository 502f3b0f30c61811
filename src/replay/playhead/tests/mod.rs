mod jumping;
