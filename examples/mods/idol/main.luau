--!strict
-- A boss whose whole fight is two tasks: one follows its pattern, and the other watches its health.
local nf = require("@nightfalls")
local attacks = require("./attacks")

local EMBERS = { 0xb8480fff, 0xffb347ff }

-- Tasks end at an edit or an update, so what they have come to is kept here.
local state = nf.state({ is_awake = false, is_wrathful = false })

local function pattern(idol: nf.Object)
	while true do
		attacks.volley(idol)
		attacks.slam(idol)
		nf.task.wait(if state.is_wrathful then 0.5 else 1.5)
		attacks.rings(idol, if state.is_wrathful then 3 else 1)
	end
end

local function fight(idol: nf.Object)
	if not state.is_awake then
		nf.task.wait(1.5)
		state.is_awake = true
		nf.hud.toast(nf.text("THE IDOL WAKES"))
		nf.task.wait(1)
	end
	local attacking = nf.task.spawn(pattern, idol)

	nf.task.wait_until(function()
		return idol:vitals().health:fraction() <= 0.5
	end)
	if idol:is_alive() and not state.is_wrathful then
		state.is_wrathful = true
		idol:set_text("fire", "#ff3018")
		nf.hud.toast(nf.text("IT BURNS"))
	end

	nf.task.wait_until(function()
		return not idol:is_alive()
	end)
	nf.task.cancel(attacking)
end

local mod = {}

function mod.start()
	local idol = nf.objects.of_kind("idol")[1]
	if idol then
		fight(idol)
	end
end

mod.reload = mod.start

function mod.tick()
	local idol = nf.objects.of_kind("idol")[1]
	for _, player in nf.objects.players() do
		if idol and state.is_awake then
			local fill = idol:vitals().health:fraction()
			local bar = { label = nf.text("THE IDOL"), readout = "", fill = fill, width = 420, colors = EMBERS }
			nf.hud.show_bar(player, "idol", "Top", bar)
		else
			nf.hud.hide(player, "idol")
		end
	end
end

return mod
