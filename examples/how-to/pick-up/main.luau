--!strict
local nf = require("@nightfalls")

local SECONDS = 10

-- A timer for each player who has taken a whetstone.
local state = nf.state({ sharp = {} :: { [nf.Object]: nf.Timer } })

local mod = {}

function mod.tick()
	for _, crossing in nf.events.entered() do
		local thing, player = crossing.trigger, crossing.body
		if thing:kind() == "pick-up:whetstone" and player:is_player() then
			thing:remove()
			state.sharp[player] = nf.Timer.after(SECONDS)
			nf.hud.toast_for(player, nf.text("YOUR BLADE IS KEEN"))
			nf.sounds.play("base:chime")
		end
	end
end

function mod.alter(hit: nf.Hit): number?
	local timer = state.sharp[hit.attacker]
	return if timer and timer:is_running() then hit.damage * 2 else nil
end

return mod
