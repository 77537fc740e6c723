"""What is kept between visits, in the reader's data folder. Trouble there never stops play."""
