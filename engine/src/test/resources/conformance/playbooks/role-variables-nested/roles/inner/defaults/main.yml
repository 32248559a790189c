shared: inner-default
