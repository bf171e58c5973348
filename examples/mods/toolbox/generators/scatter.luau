local nf = require("@nightfalls")

-- For each object, before it is left out.
local TRIES = 10

return function(options, origin)
	for _ = 1, options.count do
		for _ = 1, TRIES do
			local spot = origin + nf.random.direction() * options.radius * math.sqrt(math.random())
			local floor = vector.create(spot.x, nf.space.floor(spot), spot.z)
			if nf.space.has_room(options.kind, floor) then
				local size = math.lerp(options.smallest, options.largest, math.random() ^ 2)
				nf.objects.spawn_with(options.kind, floor, math.random(-180, 180), {
					size = vector.create(1, nf.random.number(0.5, 0.9), nf.random.number(0.7, 1)) * size,
				})
				break
			end
		end
	end
end
