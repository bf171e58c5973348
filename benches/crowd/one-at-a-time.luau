--!strict
-- The chasers as a beginner would write them.
local nf = require("@nightfalls")

local mod = {}

function mod.tick()
	for _, chaser in nf.objects.of_kind("chaser") do
		chaser:steer(chaser:direction_to(nf.objects.nearest_player(chaser:position())) * 2)
	end
end

return mod
