own: inner-var
