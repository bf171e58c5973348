--!strict
local nf = require("@nightfalls")

local state = nf.state({ was_won = false })

local mod = {}

function mod.tick()
	local room = nf.run.room()
	local best: number? = nf.storage.get(room)

	local is_won = nf.run.outcome() == "Won"
	if is_won and not state.was_won and nf.run.seconds() < (best or math.huge) then
		best = nf.run.seconds()
		nf.storage.set(room, best)
		nf.hud.toast(nf.text("A NEW BEST TIME"))
	end
	state.was_won = is_won

	if best then
		local line = nf.text("BEST $seconds S", { seconds = string.format("%.1f", best) })
		for _, player in nf.objects.players() do
			nf.hud.show_text(player, "best", "TopRight", line, nf.hud.Style.LABEL)
		end
	end
end

return mod
