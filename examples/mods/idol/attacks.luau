--!strict
-- The idol's attacks. Each is called in a task, and returns when it is over.
local nf = require("@nightfalls")

local attacks = {}

local function shoot(idol: nf.Object, direction: vector)
	idol:launch("ember", idol:position() + direction * 1.2 + vector.create(0, 1, 0), direction)
end

-- Three embers, each aimed afresh.
function attacks.volley(idol: nf.Object)
	for _ = 1, 3 do
		local prey = nf.objects.nearest_player(idol:position())
		idol:face_towards(prey)
		idol:perform("cast")
		nf.task.wait(0.4)
		shoot(idol, nf.heading(idol:yaw()))
		nf.sounds.play_at("base:swing", idol:position())
		nf.task.wait(0.3)
	end
end

-- Rings of embers, each turned so that the gaps move.
function attacks.rings(idol: nf.Object, count: number)
	idol:perform("gather")
	nf.task.wait(1)
	local turn = math.random(0, 29)
	for ring = 1, count do
		for yaw = 0, 330, 30 do
			shoot(idol, nf.heading(yaw + turn + 15 * ring))
		end
		nf.sounds.play_at("toll", idol:position())
		nf.task.wait(0.6)
	end
end

-- Only at a player who is near enough to be hit.
function attacks.slam(idol: nf.Object)
	if idol:distance_to(nf.objects.nearest_player(idol:position())) < 3.5 then
		idol:perform("slam")
		nf.task.wait(1.5)
	end
end

return attacks
