read_globals = { "minetest", "vector" }
