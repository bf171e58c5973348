local nf = require("@nightfalls")

-- All that the mod remembers. It is kept when this file is edited.
local state = nf.state({ rooms = 0 })

local mod = {}

-- Before the first tick in each room.
function mod.start()
	state.rooms += 1
	print(`room {state.rooms} is {nf.run.room_name()}`)
end

-- Sixty times a second.
function mod.tick() end

return mod
