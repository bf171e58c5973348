--!strict
-- A kill brings on the blood moon. It lasts until there has been no other for a while.
local nf = require("@nightfalls")

-- Seconds that it lasts, and that it takes to come and to go.
local LASTS, FADE = 20, 3

local state = nf.state({ is_risen = false, sets = nf.Timer.new() })

local function rise(seconds: number)
	nf.environment.set({
		sky = { color = "#2c0709", zenith = "#0c0204" },
		fog = { start = 5, end_ = 30 },
		moon = { color = "#ff3a24", brightness = 9, yaw = 24, elevation = 21 },
		ambient = { color = "#d8605a", brightness = 1.5 },
		picture = { exposure = 0.2 },
		sound = { music = "dirge" },
	}, seconds)
end

local mod = {}

function mod.alter(hit: nf.Hit): number?
	return if state.is_risen then hit.damage * 1.5 else nil
end

function mod.tick()
	if #nf.events.deaths() > 0 then
		if not state.is_risen then
			nf.hud.toast(nf.text("THE BLOOD MOON RISES"))
		end
		state.is_risen, state.sets = true, nf.Timer.after(LASTS)
		rise(FADE)
	elseif state.sets:rings() then
		state.is_risen = false
		nf.environment.reset(FADE)
	elseif nf.run.has_arrived() then
		-- Each room has its own sky.
		if state.is_risen then
			rise(0)
		else
			nf.environment.reset()
		end
	end
end

return mod
