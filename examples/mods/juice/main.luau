--!strict
-- Makes every hit felt. It changes nothing about the fight.
local nf = require("@nightfalls")
local hud = nf.hud

local NUMBER: nf.Style = { typeface = "Serif", size = 34, spacing = 0, color = 0xffe9b8ff }
local HEALTH_BAR = hud.bar({ size = { 64, 7 }, color = "#e0344c", border = "#000000c0", radius = 2 })

local function show_hit(hit: nf.Hit)
	local target = hit.target
	local head = target:position() + vector.create(0, target:size().y, 0)
	local beside = head + vector.create(nf.random.number(-0.3, 0.3), 0.45, 0)
	local amount = string.format("%g", math.round(hit.damage * 10) / 10)
	local number = hud.text(amount, { style = NUMBER, color = if target:is_player() then "#ff5a4a" else nil })
	hud.show_label("", { at = beside, seconds = 0.9, rise = 0.9, through_walls = true }, number)
	nf.looks.emit((head + target:position()) / 2, { color = "#ffb060", count = 14, size = 0.025, speed = 6 })

	if target:is_player() then
		nf.camera.shake(target, math.min(0.4 + 2 * hit.damage / target:vitals().health.most, 1), 0.4)
	else
		-- The bar keeps to its health by itself.
		hud.show_label(tostring(target), { object = target, at = vector.create(0, 0.15, 0) }, HEALTH_BAR)
		nf.camera.shake(hit.attacker, if target:is_alive() then 0.2 else 0.5, 0.25)
	end
end

local mod = {}

function mod.tick()
	for _, hit in nf.events.hits() do
		if hit.target:exists() then
			show_hit(hit)
		end
	end
	for _, death in nf.events.deaths() do
		hud.hide_label(tostring(death.object))
	end
end

return mod
