--!strict
-- A map in the corner. The game moves its marks, so the script shows it only when something else changes.
local nf = require("@nightfalls")
local hud = nf.hud

local SMALL: nf.Node = { anchor = "TopRight", size = { 170, 170 }, radius = 85, range = 16, turns = true }
local LARGE: nf.Node = { anchor = "Center", size = { 720, 520 }, radius = 8, range = 30 }

local state = nf.state({ is_large = {} :: { [nf.Object]: boolean }, players = 0 })

local function show(player: nf.Object)
	local marks = {
		hud.rectangle({ foes = true, size = { 7, 7 }, radius = 4, color = "#ff3b55" }),
		hud.rectangle({ tag = "exit", keeps_to_edge = true, size = { 9, 9 }, angle = 45, color = "#7fe0ff" }),
	}
	for _, each in nf.objects.players() do
		local color = if each == player then "#fff3dc" else "#7fd68a"
		table.insert(marks, hud.image("arrow", { object = each, turns = true, size = { 14, 14 }, color = color }))
	end
	local fields = table.clone(if state.is_large[player] then LARGE else SMALL)
	fields.color, fields.border, fields.walls = "#0b0912e6", "#6a6080", "#776d90"
	if state.is_large[player] then
		table.insert(marks, hud.text(nf.text("NORTH"), { anchor = "Top", offset = { 0, 8 }, style = hud.Style.LABEL }))
	end
	hud.show(player, "map", hud.map(fields, marks))
end

local mod = {}

function mod.tick()
	local players = nf.objects.players()
	for _, player in players do
		local was_large = state.is_large[player]
		state.is_large[player] = if player:pressed("map") then not was_large else was_large == true
		if state.is_large[player] ~= was_large or #players ~= state.players then
			show(player)
		end
	end
	state.players = #players
end

return mod
