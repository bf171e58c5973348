-- The same chasers as Luanti entities. They collide with nothing, and don't keep apart.
-- It prints the processor time of one whole server step, and shuts the server down.

local COUNT = tonumber(minetest.settings:get("chasers")) ---@type integer
local SIDE = 64 ---@type integer
local WARM_STEPS, TIMED_STEPS = 30, 120 ---@type integer, integer
local PREY = vector.new(SIDE / 2, 8, SIDE / 2) ---@type table

local calls = 0 ---@type integer

---@param self table
local function chase(self)
  calls = calls + 1
  local at = self.object:get_pos()
  local x, z = PREY.x - at.x, PREY.z - at.z
  local distance = math.sqrt(x * x + z * z)
  local scale = distance < 1.25 and 0 or 2 / distance
  self.object:set_velocity({ x = x * scale, y = 0, z = z * scale })
end

minetest.register_entity("chasers:chaser", { initial_properties = { physical = false }, on_step = chase })

---Counts the server's steps once every chaser is in, and times those after the warm-up.
local function time_steps()
  local steps, began = 0, 0
  minetest.register_globalstep(function()
    steps = steps + 1
    if steps == WARM_STEPS then
      calls, began = 0, os.clock()
    elseif steps == WARM_STEPS + TIMED_STEPS then
      print(string.format("TIMED %f %f", (os.clock() - began) / TIMED_STEPS, calls / TIMED_STEPS))
      minetest.request_shutdown()
    end
  end)
end

---Fills the ground, which has to be loaded and active for entities to step in it.
local function populate()
  for _ = 1, COUNT do
    local x, z = 1 + math.random() * (SIDE - 3), 1 + math.random() * (SIDE - 3)
    minetest.add_entity(vector.new(x, PREY.y, z), "chasers:chaser")
  end
  time_steps()
end

minetest.after(0, function()
  for block = 0, (SIDE / 16) ^ 2 - 1 do
    minetest.forceload_block(vector.new(block % (SIDE / 16) * 16, 0, math.floor(block / (SIDE / 16)) * 16), true)
  end
  minetest.emerge_area(vector.new(0, 0, 0), vector.new(SIDE - 1, 15, SIDE - 1))
  minetest.after(5, populate)
end)
