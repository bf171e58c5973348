--!strict
-- Beyond the Gate. Its doors, keys, wires and foes are all data; these scripts add the rest.
local nf = require("@nightfalls")
local castellan = require("./castellan")
local lifts = require("./lifts")
local loot = require("./loot")

local mod = {}

function mod.start()
	loot.remember_unlock()
end

function mod.tick()
	loot.tick()
	lifts.tick()
	castellan.tick()

	for _, crossing in nf.events.entered() do
		if crossing.trigger:kind() == "keep:abyss" then
			crossing.body:drain(crossing.body:vitals().health.most)
		end
	end
end

mod.alter = castellan.alter

return mod
