shared: outer-default
