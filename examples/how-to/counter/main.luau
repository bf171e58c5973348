--!strict
local nf = require("@nightfalls")

-- How many hits each player has landed.
local state = nf.state({ hits = {} :: { [nf.Object]: number } })

local mod = {}

function mod.tick()
	for _, hit in nf.events.hits() do
		if hit.attacker:is_player() then
			state.hits[hit.attacker] = (state.hits[hit.attacker] or 0) + 1
		end
	end
	for _, player in nf.objects.players() do
		local line = nf.plural("$count HIT", "$count HITS", state.hits[player] or 0)
		nf.hud.show_text(player, "hits", "TopRight", line, nf.hud.Style.TITLE)
	end
end

return mod
