local nf = require("@nightfalls")

-- `options` are those of generators.ron, and `origin` is where the builder clicked. What this spawns is placed in the room.
return function(options, origin)
	for _ = 1, options.count do
		local at = origin + nf.random.direction() * options.radius * math.sqrt(nf.random.number(0, 1))
		local floor = vector.create(at.x, nf.space.floor(at), at.z)
		nf.objects.spawn(options.kind, floor, math.round(nf.random.number(-180, 180)))
	end
end
