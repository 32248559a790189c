own: other-var
