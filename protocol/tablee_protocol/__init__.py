"""What travels between a Tablée server and its clients: the models, the codecs and the schema."""
