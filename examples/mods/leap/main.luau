--!strict
-- What goes with the jump in `patches.ron`: a somersault in the air, and a landing that throws foes back.
local nf = require("@nightfalls")

-- Metres a second: the fall that makes a landing hard, and what a leap begins with at least.
local HARD_FALL, LEAP = 9, 5

-- How fast each player who is in the air was rising in the last tick.
local state = nf.state({ rising = {} :: { [nf.Object]: number? }, highest = 0 })

local function land_hard(player: nf.Object)
	nf.looks.emit(player:position(), { color = "#9a90b8", count = 40, size = 0.04, speed = 5 })
	nf.camera.shake(player, 0.4, 0.3)
	for _, body in nf.objects.near(player:position(), 3) do
		if body:team() ~= player:team() then
			body:push(player:direction_to(body) * 4 + vector.create(0, 4, 0))
		end
	end
end

local mod = {}

function mod.tick()
	for _, player in nf.objects.players() do
		local before, now = state.rising[player], player:velocity().y
		if before and player:is_on_ground() and before < -HARD_FALL then
			land_hard(player)
		elseif before and now > LEAP and now > before and player:has_clip("somersault") then
			player:play_clip("somersault")
		end
		state.rising[player] = if player:is_on_ground() then nil else now
		state.highest = math.max(state.highest, player:position().y)
	end
	nf.run.publish("highest", state.highest)
end

return mod
