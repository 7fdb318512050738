"""The players' server: a second client of `Campaign`, imported only by `serve`."""
