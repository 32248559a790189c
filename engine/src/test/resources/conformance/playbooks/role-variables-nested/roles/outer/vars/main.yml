own: outer-var
