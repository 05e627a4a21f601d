---@meta
-- The part of the API that belongs to the language. `reed api` adds the rest from reflection.

---Everything that the engine offers a game.
---@class reed
reed = {}

---A thing in the world. Each of its components is a field, which is nil when it has none.
---@class reed.Entity
local Entity = {}

---An immutable point or direction. It has `+`, `-`, `*`, `/` and `==`.
---@class reed.Vec3
---@field x number
---@field y number
---@field z number
---@operator add(reed.Vec3): reed.Vec3
---@operator sub(reed.Vec3): reed.Vec3
---@operator mul(reed.Vec3|number): reed.Vec3
---@operator div(reed.Vec3|number): reed.Vec3
---@operator unm: reed.Vec3
local Vec3 = {}

---An immutable pair of numbers, with the operators of a Vec3.
---@class reed.Vec2
---@field x number
---@field y number
---@operator add(reed.Vec2): reed.Vec2
---@operator sub(reed.Vec2): reed.Vec2
---@operator mul(reed.Vec2|number): reed.Vec2
---@operator div(reed.Vec2|number): reed.Vec2
---@operator unm: reed.Vec2
local Vec2 = {}

---An immutable rotation. `a * b` is `b` followed by `a`, and `a * vector` turns the vector.
---@class reed.Quat
---@field x number
---@field y number
---@field z number
---@field w number
---@operator mul(reed.Quat): reed.Quat
---@operator mul(reed.Vec3): reed.Vec3
local Quat = {}

---An immutable colour in linear light. Multiplying by a number leaves its alpha alone.
---@class reed.Color
---@field r number
---@field g number
---@field b number
---@field a number
---@operator add(reed.Color): reed.Color
---@operator sub(reed.Color): reed.Color
---@operator mul(reed.Color|number): reed.Color
---@operator div(reed.Color|number): reed.Color
local Color = {}

---No arguments give zero.
---@param x? number
---@param y? number
---@param z? number
---@return reed.Vec3
function reed.vec3(x, y, z) end

---No arguments give zero.
---@param x? number
---@param y? number
---@return reed.Vec2
function reed.vec2(x, y) end

---From three numbers or a Vec3 of degrees (pitch, yaw, roll), or from the four parts.
---@param x? number|reed.Vec3
---@param y? number
---@param z? number
---@param w? number
---@return reed.Quat
function reed.quat(x, y, z, w) end

---From three or four numbers in linear light, or from "#rrggbb" in sRGB.
---@param r? number|string
---@param g? number
---@param b? number
---@param a? number
---@return reed.Color
function reed.color(r, g, b, a) end

---A component that a script declares. The callbacks are for the script to define.
---@class reed.Component
---@field entity reed.Entity
---@field enabled boolean An error makes it false.
---@field init? fun(self) First of all, even on an inactive entity.
---@field awake? fun(self) Once every new component has had `init`.
---@field on_enable? fun(self) As it comes to be enabled on an active entity.
---@field start? fun(self) Once, before its first `update`.
---@field update? fun(self, dt: number) Every tick, before physics.
---@field late_update? fun(self, dt: number) Every tick, after physics.
---@field on_disable? fun(self) As it stops being enabled on an active entity.
---@field on_destroy? fun(self) As it is removed, or its entity is destroyed.
---@field on_scene_changed? fun(self) After a change, push or pop that it has lived through.
---@field on_collision_enter? fun(self, other: reed.Entity, contact: reed.Contact)
---@field on_collision_stay? fun(self, other: reed.Entity, contact: reed.Contact)
---@field on_collision_exit? fun(self, other: reed.Entity, contact: reed.Contact)
---@field on_trigger_enter? fun(self, other: reed.Entity)
---@field on_trigger_stay? fun(self, other: reed.Entity)
---@field on_trigger_exit? fun(self, other: reed.Entity)
---@field on_animation_event? fun(self, name: string, event: table) As a clip passes one of its events; `event` has `entity`, `clip` and `layer`.
---@field on_animation_end? fun(self, name: string, event: table) As a clip or state that does not loop ends.
---@field on_animation_state? fun(self, name: string, event: table) As a state machine enters a state.
---@field on_sound_finished? fun(self) As the entity's `audio_emitter` reaches the end of its sound.
---@field on_click? fun(self) As the entity's UI element is clicked, or pressed with a key or a gamepad.
---@field on_change? fun(self, value: any) As the player changes the entity's slider, toggle, drop-down or text field.
---@field on_submit? fun(self, text: string) As the player presses Return in the entity's text field.
---@field on_press? fun(self)
---@field on_release? fun(self)
---@field on_hover_enter? fun(self)
---@field on_hover_exit? fun(self)
---@field on_focus? fun(self)
---@field on_blur? fun(self)
---@field on_child_click? fun(self, child: reed.Entity) After a descendant's `on_click`. Every UI callback has such a twin.
---@field on_child_change? fun(self, child: reed.Entity, value: any)
---@field on_language_changed? fun(self) After `reed.ui.language` has changed.
---@field [string] any
local Component = {}

---How the editor shows a component.
---@class reed.ComponentOptions
---@field icon? string A name such as "light", or a drawing such as "O8 8 5".
---@field icon_color? string As in "#ffd480".
---@field icon_order? integer An entity shows its lowest. The engine's are from 10 to 200.
---@field icon_in_viewport? boolean Also where the entity is, for what has no shape to click.

---Declares a component, from its fields' defaults or types.
---@param name string
---@param fields? table<string, any>
---@param options? reed.ComponentOptions
---@return reed.Component
function reed.component(name, fields, options) end

---Types for the fields of a component.
---@class reed.field
reed.field = {}

---@class reed.FieldOptions
---@field min? number The least value of a number, or of each part of a vector.
---@field max? number The greatest.
---@field doc? string What the field means.
---@field was? string A former name, which scenes may still use.

---@param default? number
---@param options? reed.FieldOptions
---@return any
function reed.field.number(default, options) end

---A whole number of 32 bits.
---@param default? integer
---@param options? reed.FieldOptions
---@return any
function reed.field.integer(default, options) end

---@param default? boolean
---@param options? reed.FieldOptions
---@return any
function reed.field.boolean(default, options) end

---@param default? string
---@param options? reed.FieldOptions
---@return any
function reed.field.string(default, options) end

---@param default? reed.Vec2|number[]
---@param options? reed.FieldOptions
---@return any
function reed.field.vec2(default, options) end

---@param default? reed.Vec3|number[]
---@param options? reed.FieldOptions
---@return any
function reed.field.vec3(default, options) end

---@param default? reed.Quat|number[]
---@param options? reed.FieldOptions
---@return any
function reed.field.quat(default, options) end

---@param default? reed.Color|number[]|string
---@param options? reed.FieldOptions
---@return any
function reed.field.color(default, options) end

---An entity or nil. A scene gives its id.
---@param options? reed.FieldOptions
---@return any
function reed.field.entity(options) end

---The path of an asset of some kind, such as "model", "sound" or "prefab".
---@param kind string
---@param default? string
---@param options? reed.FieldOptions
---@return any
function reed.field.asset(kind, default, options) end

---One of some strings; by default the first.
---@param values string[]
---@param default? string
---@param options? reed.FieldOptions
---@return any
function reed.field.enum(values, default, options) end

---A list of any other type, given by name, as in "number", or as a field.
---@param item any
---@param default? any[]
---@param options? reed.FieldOptions
---@return any
function reed.field.list(item, default, options) end

---Code that runs once a tick for all the entities that have certain components.
---@class reed.System
---@field enabled boolean An error makes it false.
---@field update? fun(self, dt: number, entities: reed.Entity[], ...: any[]) A list follows for each component of `all`.
---@field late_update? fun(self, dt: number, entities: reed.Entity[], ...: any[]) The same, after physics.
---@field on_added? fun(self, entity: reed.Entity) As an entity comes to match.
---@field on_removed? fun(self, entity: reed.Entity) As it stops matching.
---@field [string] any

---@class reed.SystemOptions
---@field all? string[] An entity must have each of these components,
---@field one? string[] at least one of these,
---@field exclude? string[] and none of these.
---@field priority? integer Higher ones run earlier.

---Declares a system.
---@param name string
---@param options? reed.SystemOptions
---@return reed.System
function reed.system(name, options) end

---@class reed.SpawnOptions
---@field name? string
---@field parent? reed.Entity
---@field components? table<string, table> Fields to set, by component. A missing one is added.

---Makes an instance of a prefab, and gives its root, which can be used at once.
---@param prefab string
---@param options? reed.SpawnOptions
---@return reed.Entity
function reed.spawn(prefab, options) end

---Makes an entity with a transform.
---@param options? reed.SpawnOptions
---@return reed.Entity
function reed.create(options) end

---Adds a component unless it has it, sets those fields, and gives the component.
---@param component string
---@param fields? table<string, any>
---@return any
function Entity:add(component, fields) end

---Calls the method `on_<event>` of each of its running components, at once.
---@param event string
---@param ... any
function Entity:send(event, ...) end

---Sends an event to every entity.
---@param event string
---@param ... any
function reed.broadcast(event, ...) end

---A timer, tween or coroutine.
---@class reed.Task
---@field done boolean Whether it has ended, in whatever way.
local Task = {}

---Ends it where it is.
function Task:cancel() end

---@class reed.TimerOptions
---@field unscaled? boolean Ignore `reed.time.scale`.

---@class reed.TweenOptions: reed.TimerOptions
---@field ease? string|function "linear", or "in_", "out_" or "in_out_" with quad, cubic, sine, back, elastic or bounce.
---@field delay? number Seconds before it begins.
---@field on_done? function Called after the last value is set.

---Calls `callback(task)` once, after some seconds.
---@param seconds number
---@param callback function
---@param options? reed.TimerOptions
---@return reed.Task
function reed.after(seconds, callback, options) end

---Calls `callback(task)` at intervals, once a tick at most.
---@param seconds number
---@param callback function
---@param options? reed.TimerOptions
---@return reed.Task
function reed.every(seconds, callback, options) end

---Moves fields of a component or a table to new values.
---@param target any
---@param values table<string, any>
---@param seconds number
---@param options? reed.TweenOptions
---@return reed.Task
function reed.tween(target, values, seconds, options) end

---Calls a function that may wait. It runs at once, up to its first wait.
---@param body function
---@param ... any
---@return reed.Task
function reed.start_coroutine(body, ...) end

---As `reed.after`, but it pauses and ends with the component, and calls `callback(self, task)`.
---@param seconds number
---@param callback function
---@param options? reed.TimerOptions
---@return reed.Task
function Component:after(seconds, callback, options) end

---As `reed.every`, but it pauses and ends with the component, and calls `callback(self, task)`.
---@param seconds number
---@param callback function
---@param options? reed.TimerOptions
---@return reed.Task
function Component:every(seconds, callback, options) end

---As `reed.tween`, but it pauses and ends with the component.
---@param target any
---@param values table<string, any>
---@param seconds number
---@param options? reed.TweenOptions
---@return reed.Task
function Component:tween(target, values, seconds, options) end

---As `reed.start_coroutine`, but it pauses and ends with the component.
---@param body function
---@param ... any
---@return reed.Task
function Component:start_coroutine(body, ...) end

---In a coroutine, waits for some seconds.
---@param seconds number
---@param options? reed.TimerOptions
function reed.wait(seconds, options) end

---In a coroutine, waits for some ticks; by default one.
---@param count? integer
function reed.wait_ticks(count) end

---In a coroutine, waits until a task is done or a function returns true.
---@param condition reed.Task|function
function reed.wait_until(condition) end
