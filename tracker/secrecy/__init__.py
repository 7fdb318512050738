"""All that decides who may know what: redacting what is read, and checking what is recorded."""
