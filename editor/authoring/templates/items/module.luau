local module = {}

return module
