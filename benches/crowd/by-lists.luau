--!strict
-- The rule of chasers/src/rule.rs, a list at a time.
local nf = require("@nightfalls")

local LEVEL = vector.create(1, 0, 1)

local mod = {}

function mod.tick()
	local chasers, prey = nf.objects.tagged("chaser"), nf.objects.players()[1]:position()
	local ways = nf.objects.positions(chasers)
	for place, at in ways do
		local way = (prey - at) * LEVEL
		local distance = vector.magnitude(way)
		ways[place] = way * if distance < 1.25 then 0 else 2 / distance
	end
	nf.objects.steer(chasers, ways)
end

return mod
