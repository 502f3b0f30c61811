---@meta
-- Pillbox's Lua API, for editors that use lua-language-server. The game never runs this file.
-- Coordinates start at 1, from the top left. Time is counted in frames, 60 a second.

---@alias pillbox.Color "Y"|"R"|"B"|"G"|"P"|"W"
---@alias pillbox.Dir "h"|"v"
---@alias pillbox.RunDir "h"|"v"|"diagonal"|"group"
---@alias pillbox.Matching "lines"|"diagonals"|"groups"|"none"|"rows"
---@alias pillbox.Turning "rotate"|"cycle"|"none"
---@alias pillbox.Spin "cw"|"ccw"
---@alias pillbox.Category "solo"|"versus"|"puzzle"
---@alias pillbox.Status "playing"|"won"|"lost"|"draw"
---@alias pillbox.Phase "waiting"|"control"|"resolving"|"idle"|"halted"|"over"|"asking"
---@alias pillbox.MoveKind "shift"|"fall"|"soft_drop"|"hard_drop"
---@alias pillbox.Button "left"|"right"|"down"|"up"|"cw"|"ccw"|"hard_drop"
---@alias pillbox.OptionValue number|boolean|string

---@alias pillbox.Sound
---| "alarm"
---| "attack"
---| "back"
---| "blast"
---| "bonus"
---| "calm"
---| "choose"
---| "clear"
---| "draw"
---| "drop"
---| "garbage"
---| "level"
---| "lock"
---| "lose"
---| "menu"
---| "move"
---| "play"
---| "pop"
---| "refuse"
---| "title"
---| "topout"
---| "turn"
---| "twist"
---| "win"

---@alias pillbox.Sprite
---| "arrow_down"
---| "arrow_left"
---| "arrow_right"
---| "arrow_up"
---| "bomb"
---| "check"
---| "clock"
---| "cross"
---| "crown"
---| "heart"
---| "ice"
---| "lock"
---| "spark"
---| "star"
---| "target"
---| "twist"

---A colour's name or letter, "#rrggbb" or "#rrggbbaa".
---@alias pillbox.Paint "yellow"|"red"|"blue"|"green"|"purple"|"white"|"orange"|"grey"|"black"|string

---Two letters such as "RY", or one two-digit number in base `rules.colors`.
---@alias pillbox.Colors string|integer

---A kick policy: the offsets `{ dx, dy }` to try, in order. An empty list refuses the turn.
---@alias pillbox.Kick fun(turn: pillbox.KickTurn): integer[][]

-- The pillbox table ---------------------------------------------------------------------------------------------------

---@class pillbox
---@field api integer The newest version of the API that this Pillbox has.
pillbox = {}

---Makes a bottle from a picture. A short picture is the bottom rows, and "" is empty.
---@param picture string
---@param rules? pillbox.Rules|pillbox.RuleChanges Its size, colours and match rules; standard if absent.
---@return pillbox.Bottle
function pillbox.bottle(picture, rules) end

---Makes a grid of tiles.
---@param width integer 2 to 8
---@param height integer 2 to 8
---@param list? integer[] Each number from 1 once, in reading order; solved if absent.
---@return pillbox.Tiles
function pillbox.tiles(width, height, list) end

-- Modes ---------------------------------------------------------------------------------------------------------------

---What a mode's file returns. `false` removes an inherited hook, option or action.
---@class (exact) pillbox.Mode
---@field api? integer The version of the API that it is written for; 1 if absent.
---@field name? string As menus show it; the file's name if absent.
---@field description? string A sentence for menus.
---@field extends? string|string[] The modes to inherit from, the later winning: names, or files in this folder.
---@field mixin? boolean|string `true` or the mode to play it in alone: a mix-in. `false`: it mixes with no other game.
---@field decides? string[] What it must have to itself, such as "ending". Modes that share a word cannot mix.
---@field id? string Its lasting name, for installing, upgrading, saved data and records.
---@field category? pillbox.Category The kind of game that it is. A puzzle has the calm tune.
---@field author? string Shown in the menu.
---@field version? string|number Shown in the menu.
---@field help? string|(string|pillbox.Lesson)[] The mode's page of Help.
---@field assets? table<string, string|pillbox.Asset> PNG, WAV, Ogg and `.notes` files, by name.
---@field skin? table<string, string|false> Assets for cells, colours, tags, sounds, `background`, `picture`, `music`.
---@field panels? pillbox.Panels The standard parts of the screen to hide.
---@field stages? false|fun(saved: table, options: table<string, any>, today: string): pillbox.Stage[] Its stages.
---@field free_play? boolean False if it is only ever played by stages.
---@field records? boolean False if it keeps no high scores.
---@field options? table<string, pillbox.Option|pillbox.OptionValue> What players may set; a bare value is a default.
---@field rules? pillbox.RuleChanges|fun(options: table<string, any>): pillbox.RuleChanges The rules that differ.
---@field actions? table<string, string|false> Extra buttons, each with its default key.
---@field setup? fun(game: pillbox.Game)|false Fills the empty bottle, at the start and after each restart.
---@field spawn? (fun(game: pillbox.Game): pillbox.Colors|pillbox.NewCapsule|nil)|false Deals a capsule, or none.
---@field kick? pillbox.Kick|false Says where a turning capsule may go. Its answers are kept.
---@field on_capsule? fun(game: pillbox.Game)|false A capsule has come under control.
---@field on_move? fun(game: pillbox.Game, kind: pillbox.MoveKind, cells: integer)|false The capsule shifted or fell.
---@field on_turn? fun(game: pillbox.Game, turn: pillbox.Turn)|false A turn was tried.
---@field on_lock? fun(game: pillbox.Game, capsule: pillbox.Capsule)|false The capsule has become part of the bottle.
---@field on_match? fun(game: pillbox.Game, match: pillbox.Match)|false A wave has matched, and is not yet removed.
---@field on_settle? fun(game: pillbox.Game, outcome: pillbox.Outcome)|false Nothing more matches.
---@field on_clear? fun(game: pillbox.Game)|false The last virus went: a win, unless this changes course.
---@field on_top_out? fun(game: pillbox.Game)|false The bottle overflowed: a loss, unless this changes course.
---@field on_frame? fun(game: pillbox.Game)|false Runs on every frame of play, after the engine's step.
---@field on_action? fun(game: pillbox.Game, name: string)|false One of the mode's actions was pressed.
---@field on_click? fun(game: pillbox.Game, x: integer, y: integer, spin: pillbox.Spin)|false A cell was chosen.
---@field draw? fun(game: pillbox.Game, canvas: pillbox.Canvas)|false Draws, at the end of every frame.
---@field garbage_columns? (fun(game: pillbox.Game, colors: string): integer[])|false Gives each half a column.
---@field find_matches? (fun(game: pillbox.Game, runs: pillbox.Run[]): pillbox.NewRun[])|false Says what goes.

---An image that is a strip of pictures, side by side.
---@class (exact) pillbox.Asset
---@field file string
---@field frames? integer How many pictures; 1 if absent.
---@field delay? integer Frames for each picture; 10 if absent.

---A paragraph of help.
---@class (exact) pillbox.Lesson
---@field text string
---@field picture? string A sprite's name, or rows of cells.

---False hides a part of the screen.
---@class (exact) pillbox.Panels
---@field title? boolean
---@field score? boolean
---@field figures? boolean
---@field viruses? boolean
---@field next? boolean
---@field keys? boolean
---@field glass? boolean The bottle itself, or the tray of tiles.

---@class (exact) pillbox.Stage
---@field name string
---@field description? string
---@field picture? string A sprite's name, or rows of cells.
---@field extends? string|string[] The modes that go beneath this one, for this stage.
---@field options? table<string, pillbox.OptionValue> As `--set` takes them.
---@field players? string[] "human" or a bot for each seat.
---@field locked? boolean
---@field stars? integer 0 to 3.
---@field next? boolean `false` if a win does not lead on to the following stage.

---@class (exact) pillbox.Tally
---@field viruses integer Removed.
---@field chain integer The longest.
---@field garbage integer Halves and stones sent.

---Sizes are in cells.
---@class (exact) pillbox.SpriteStyle
---@field alpha? number Opacity, 0 to 1.
---@field frame? integer Which picture of a strip, from 1. They play in turn if absent.
---@field scale? number Multiplies the width and the height.
---@field width? number 1 if absent.
---@field height? number What keeps its shape, if absent.

---An option's declaration. The default's type, or `choices`, decides its kind.
---@class (exact) pillbox.Option
---@field default? pillbox.OptionValue The first choice if absent.
---@field min? number The least value of a number.
---@field max? number The greatest value of a number.
---@field choices? pillbox.OptionValue[] The only values allowed.
---@field label? string As menus show it; made from the name if absent.
---@field description? string A sentence for menus.
---@field secret? boolean Bots cannot read it.
---@field per_player? boolean The menu offers it to each player apart.
---@field for_stages? boolean It is chosen on the screen of stages, and `stages` is told its value.
---@field labels? table<pillbox.OptionValue, string> What menus show for some of its values.
---@field order? integer Menus show the lower first.
---@field validate? fun(value: any): string? Returns why a value is refused, or nothing.

-- Rules ---------------------------------------------------------------------------------------------------------------

---A game's rules, live. The first six are fixed once the game has begun.
---@class (exact) pillbox.Rules
---@field width integer The bottle's columns, 4 to 16.
---@field height integer The bottle's rows, 4 to 32.
---@field colors integer How many of the colours Y R B G P W are in play.
---@field run integer How many of a colour make a match, 2 to 8.
---@field players integer The fewest seats, and the usual number.
---@field max_players integer The most seats, up to 4.
---@field spawn_x integer The column of a new capsule's left half.
---@field spawn_y integer The row of a new capsule; 0 is the neck.
---@field preview integer How many coming capsules are shown, 0 to 6.
---@field gravity integer Frames a row; 0 is no gravity.
---@field soft_drop integer Frames a row while Down is held.
---@field repeat_delay integer Frames until a held direction repeats.
---@field repeat_rate integer Frames between repeats.
---@field land_delay integer Frames from a lock to the first search or fall pass.
---@field match_delay integer Frames from a fall pass that moved nothing to the search.
---@field pop_delay integer Frames from a match to its removal.
---@field clear_delay integer Frames from a removal to the next fall pass.
---@field fall_delay integer Frames between fall passes.
---@field settle_delay integer Frames from a search that found nothing to `on_settle`.
---@field garbage_delay integer Frames from garbage's arrival to its first fall pass.
---@field spawn_delay integer Frames from `on_settle` to the next capsule.
---@field control_delay integer Frames from a capsule's appearance to `on_capsule`.
---@field ready_delay integer Frames before the first capsule of a bottle.
---@field cursor integer The side of the block that the cursor covers; 0 is no cursor.
---@field lock_delay integer Frames that a capsule rests after gravity finds it blocked.
---@field lock_resets integer How many shifts or turns start that wait afresh.
---@field garbage_rows integer How many rows of waiting garbage may fall at once.
---@field match pillbox.Matching Which cells go together.
---@field cascade boolean Cells with nothing under them fall.
---@field soft_drop_locks boolean A soft drop locks a blocked capsule at once, without `lock_delay`.
---@field handling boolean The player's own repeat and soft-drop settings apply.
---@field hard_drop boolean The hard drop button works.
---@field ghost boolean The place where the capsule would land is shown.
---@field recharge boolean A shift that a cell blocked is tried again on the next frame.
---@field fall_first boolean A frame goes fall, shift, turn, in place of shift, turn, fall.
---@field double_left boolean Turning flat without a kick while Left is held also moves one cell left.
---@field frozen_repeat boolean The repeat timer stands still between capsules.
---@field odd_frame_drop boolean Soft drop acts on odd frames, and only while Down is the only direction held.
---@field both_directions boolean With both directions held, Right is tried and then Left.
---@field fall_after_lock boolean A lock is followed by a fall pass, not by a search.
---@field depth_delay boolean `land_delay` is at least the row that the capsule locked in.
---@field late_vertical boolean A wave that needs its vertical runs is matched a frame later.
---@field odd_frame_spawn boolean `spawn_delay` and `ready_delay` are stretched to end on an odd frame.
---@field picture boolean Tiles show slices of a picture, not numbers.
---@field blank_tile boolean The highest tile is drawn as a gap.
---@field ccw_arrows boolean The cursor's block of tiles gets arrows that point counter-clockwise.
---@field rank_by_time boolean Records rank won games by time, not by score.

---The rules that a mode sets. `false` gives a number its standard value again.
---@class (exact) pillbox.RuleChanges
---@field width? integer|false The bottle's columns, 4 to 16.
---@field height? integer|false The bottle's rows, 4 to 32.
---@field colors? integer|false How many of the colours Y R B G P W are in play.
---@field run? integer|false How many of a colour make a match, 2 to 8.
---@field players? integer|false The fewest seats, and the usual number.
---@field max_players? integer|false The most seats, up to 4.
---@field spawn_x? integer|false The column of a new capsule's left half.
---@field spawn_y? integer|false The row of a new capsule; 0 is the neck.
---@field preview? integer|false How many coming capsules are shown, 0 to 6.
---@field gravity? integer|false Frames a row; 0 is no gravity.
---@field soft_drop? integer|false Frames a row while Down is held.
---@field repeat_delay? integer|false Frames until a held direction repeats.
---@field repeat_rate? integer|false Frames between repeats.
---@field land_delay? integer|false Frames from a lock to the first search or fall pass.
---@field match_delay? integer|false Frames from a fall pass that moved nothing to the search.
---@field pop_delay? integer|false Frames from a match to its removal.
---@field clear_delay? integer|false Frames from a removal to the next fall pass.
---@field fall_delay? integer|false Frames between fall passes.
---@field settle_delay? integer|false Frames from a search that found nothing to `on_settle`.
---@field garbage_delay? integer|false Frames from garbage's arrival to its first fall pass.
---@field spawn_delay? integer|false Frames from `on_settle` to the next capsule.
---@field control_delay? integer|false Frames from a capsule's appearance to `on_capsule`.
---@field ready_delay? integer|false Frames before the first capsule of a bottle.
---@field cursor? integer|false The side of the block that the cursor covers; 0 is no cursor.
---@field lock_delay? integer|false Frames that a capsule rests after gravity finds it blocked.
---@field lock_resets? integer|false How many shifts or turns start that wait afresh.
---@field garbage_rows? integer|false How many rows of waiting garbage may fall at once.
---@field match? pillbox.Matching|false Which cells go together.
---@field cascade? boolean Cells with nothing under them fall.
---@field soft_drop_locks? boolean A soft drop locks a blocked capsule at once, without `lock_delay`.
---@field handling? boolean The player's own repeat and soft-drop settings apply.
---@field hard_drop? boolean The hard drop button works.
---@field ghost? boolean The place where the capsule would land is shown.
---@field recharge? boolean A shift that a cell blocked is tried again on the next frame.
---@field fall_first? boolean A frame goes fall, shift, turn, in place of shift, turn, fall.
---@field double_left? boolean Turning flat without a kick while Left is held also moves one cell left.
---@field frozen_repeat? boolean The repeat timer stands still between capsules.
---@field odd_frame_drop? boolean Soft drop acts on odd frames, and only while Down is the only direction held.
---@field both_directions? boolean With both directions held, Right is tried and then Left.
---@field fall_after_lock? boolean A lock is followed by a fall pass, not by a search.
---@field depth_delay? boolean `land_delay` is at least the row that the capsule locked in.
---@field late_vertical? boolean A wave that needs its vertical runs is matched a frame later.
---@field odd_frame_spawn? boolean `spawn_delay` and `ready_delay` are stretched to end on an odd frame.
---@field picture? boolean Tiles show slices of a picture, not numbers.
---@field blank_tile? boolean The highest tile is drawn as a gap.
---@field ccw_arrows? boolean The cursor's block of tiles gets arrows that point counter-clockwise.
---@field rank_by_time? boolean Records rank won games by time, not by score.

-- Bots ----------------------------------------------------------------------------------------------------------------

---What a bot's file returns. It has `choose` or `input`.
---@class (exact) pillbox.Bot
---@field api? integer The version of the API that it is written for; 1 if absent.
---@field name? string Its title.
---@field description? string A sentence for menus and lists.
---@field mode? string The mode that it is made for, in which `pillbox check` tries it; "default" if absent.
---@field choose? fun(game: pillbox.Game, options: table): pillbox.Choice? Called for each capsule.
---@field input? fun(game: pillbox.Game, options: table): string[]? The buttons held on this frame.
---@field answer? fun(game: pillbox.Game, question: pillbox.Question, options: table): integer? Gives a choice's number.
---@field draw? fun(game: pillbox.Game, canvas: pillbox.Canvas, options: table) Draws its thinking, after each decision.
---@field review? fun(game: pillbox.Game, played: pillbox.Capsule, options: table): pillbox.Verdict? Judges a placement.
---@field options? table<string, pillbox.Option> What `BOT:KEY=VALUE` sets. Its functions get the values, if it has any.
---@field pace? pillbox.Pace|fun(game: pillbox.Game, options: table): pillbox.Pace Slows `choose` to a person's speed.
---@field weights? table Numbers that the bot reads, for the tuner to vary.

---@alias pillbox.Choice pillbox.Capsule|pillbox.Position|{ action: string }|{ wait: integer }
---@alias pillbox.Verdict { better: pillbox.Capsule, frames: number }

---@class (exact) pillbox.Pace
---@field reaction? integer Frames before the first press, 0 to 600.
---@field tap? integer Frames from one press to the next, 1 to 60.

---What a bottle has, or what one of each is worth. The manual's page on the expert explains the words.
---@class pillbox.Features
---@field viruses? number Viruses.
---@field halves? number Capsule halves.
---@field flat_pairs? number Horizontal pairs that are still joined.
---@field top_row? number Halves in the top row.
---@field high? number Halves in the top four rows.
---@field wells? number Empty cells with nothing above them, and a wall or a filled cell on both sides.
---@field drop? number Empty cells with a half anywhere above them.
---@field touching? number Cells that lie straight on one of their own colour.
---@field touching_viruses? number Those of `touching` where either of the two is a virus.
---@field neighbours? number Viruses with a virus beside them.
---@field exposed? number Viruses with an open cell beside them.
---@field tagged? number Viruses with a tag.
---@field tagged_cover? number Stacks that lie wholly above a virus with a tag.
---@field virus_stacks? number Virus stacks.
---@field virus_stacks_2? number Virus stacks of two cells or more.
---@field virus_stacks_3? number Virus stacks of three cells or more.
---@field cover_stacks? number Cover stacks.
---@field cover_stacks_2? number Cover stacks of two cells or more.
---@field cover_stacks_3? number Cover stacks of three cells or more.
---@field spare_stacks? number Spare stacks.
---@field top_stacks? number Virus stacks that are the highest in their columns.
---@field split_stacks? number Viruses with a gap above them, and then more of their own stack.
---@field shaded_stacks? number Stacks with a gap above them, and then another stack.
---@field buried? number Viruses under another stack.
---@field buried_deep? number Viruses under three other stacks or more.
---@field buried_high? number Those of `buried` in the top seven rows.
---@field one_away? number Viruses in a ready line that lacks at most one cell.
---@field two_away? number Viruses in a ready line that lacks at most two cells.
---@field row_only? number Viruses whose only near hope is a horizontal line.
---@field stuck? number Stuck viruses.
---@field stuck_exposed? number Stuck viruses with an open cell beside them.
---@field stuck_at_wall? number Stuck viruses in the first or last column.
---@field stuck_halves? number Stuck halves in virus stacks.
---@field stuck_cover? number Stuck halves in cover stacks.
---@field shut_in? number Stuck viruses in no horizontal line at all.
---@field under_stuck? number The empty cells of the first gap below each stuck virus.
---@field scaffold? number Cells to fill before stuck viruses' horizontal lines are ready.
---@field homes? number Cells that are a home for any colour.
---@field homeless? number Colours that have a virus and no home.
---@field pair_homes? number Pairs of different colours that have homes side by side.

---What one of each feature and event is worth to `game:look_ahead`. More is better, and what is left out is worth 0.
---@class (exact) pillbox.Weights: pillbox.Features
---@field frames? number Each frame that a plan takes.
---@field combo? number Each run after the first that one capsule clears.
---@field attack? number Each capsule that clears two runs or more.
---@field tucked_rows? number The row of each later capsule that ends under another cell.
---@field won? number Removing the last virus. It stands in place of the features.
---@field lost? number Blocking the cells where capsules enter.
---@field side_by_side? number Cells with one of their own colour on their right.
---@field corner_to_corner? number Pairs of cells of one colour that meet at a corner.
---@field knots? number Cells with their own colour on two sides or more.
---@field steps? number The sum of the differences in height between neighbouring columns.
---@field stones? number Stones.

---@class (exact) pillbox.Search
---@field beam? integer[] For each further capsule, how many of the best plans go on to it; `{ 8 }` if absent.
---@field margin? number A plan further than this below the best does not go on.
---@field discount? number What a capsule's gain counts for against that of the one before, 0 to 1; 1 if absent.
---@field plan? boolean Gives each placement a `plan`: where its best plan puts the capsules of the preview.
---@field only? pillbox.Capsule Judges this placement alone.
---@field bottle? pillbox.Bottle Stands in for the game's.
---@field network? string Text from `pillbox train`. What it makes of a bottle is added to the weights' sum.
---@field adaptive? boolean The last known capsule may be placed differently for each pair of colours that could follow.
---@field prune? number Skips an unknown capsule's placement if it was this far behind the best in a similar bottle.

-- The game ------------------------------------------------------------------------------------------------------------

-- A field has one type for reading and assigning. These let it take a short form, and still read as the full one.
---@class pillbox.AsBottle: pillbox.Bottle, string
---@class (partial) pillbox.AsCapsule: pillbox.Capsule, string, integer

---One seat's game. Edits apply at once; changes of course wait until the hook returns.
---@class (exact) pillbox.Game
---@field bottle pillbox.Bottle|pillbox.AsBottle The bottle, live. Assigning a bottle or a picture copies it.
---@field tiles pillbox.Tiles? The tiles, live. A game that has them deals no capsules.
---@field capsule pillbox.Capsule|pillbox.AsCapsule|nil The capsule in play. Assign it, or one of its fields.
---@field next (pillbox.Capsule|pillbox.AsCapsule)[] The coming capsules. Assign it, or edit it in place.
---@field cursor pillbox.Position? The top left cell of the cursor, if there is one. Assignable.
---@field kick pillbox.Kick The kick policy. Assignable.
---@field score integer The score. Assignable.
---@field state table The script's own table, kept over restarts. Assignable.
---@field garbage string The colours that wait to fall into this bottle; "#" is a stone. Assignable.
---@field hint pillbox.Capsule|pillbox.Position|nil A placement or a cell to suggest to the player. Assignable.
---@field assisted boolean The player had help, so the game sets no record. Assignable.
---@field rules pillbox.Rules The rules, live. Assign its fields.
---@field options table<string, any> This seat's value for each option.
---@field actions string[] The names of the mode's actions.
---@field frame integer Frames played, from 0.
---@field team integer 0 to 99; the seat's number unless set. Assignable.
---@field seat integer This seat's number, from 1.
---@field opponents pillbox.Game[] The other seats' games, in order.
---@field status pillbox.Status Whether the game has ended, and how.
---@field phase pillbox.Phase What the game is doing.
---@field capsules integer How many capsules have come under control.
---@field figures table<string, string|pillbox.Capsule> A copy of what `show` has put up, by label.
---@field saved table The mode's own booleans, numbers, text and such tables, kept between launches.
---@field today string The player's own date when the game began, as in 2026-12-25.
---@field attended boolean A person plays this seat, and not a bot, a pipe or a scenario.
---@field practice boolean The player has altered the stage, so nothing in saved is kept.
---@field stage integer? The number of the stage, if one is being played.
---@field name string? What the seat is called, in place of its player's name.
---@field place integer? 1 to 4, if the mode ranks the seats itself.
---@field tally pillbox.Tally What this seat has done so far.
---@field banner string? The message that is up.
---@field dialogue string? The text that `say` shows. Read-only.
---@field face { picture: string, frame: integer?, text: string? }? What `portrait` shows. Read-only.
---@field question pillbox.Question? The question that is open. Read-only.
local Game = {}

---Where the capsule can still come to rest by real button presses, each with its `frames`. With a bottle and a
---capsule, where that would come to rest with time ignored. In order of x, y, direction and colours.
---@param bottle? pillbox.Bottle
---@param capsule? pillbox.Colors|pillbox.NewCapsule
---@return pillbox.Capsule[]
function Game:placements(bottle, capsule) end

---A shortest way to clear the viruses with the capsule and those that wait, or why there is none.
---@return pillbox.Capsule[]? placements
---@return string? why "impossible", or "unknown" if the search was too long.
function Game:solve() end

---Seeds the three random streams afresh.
---@param seed integer
function Game:reseed(seed) end

---The frames from a lock until the next capsule is under control.
---@param placement pillbox.Capsule
---@param outcome pillbox.Outcome
---@return integer
function Game:frames_after(placement, outcome) end

---The placements of `game:placements()`, best first, each with the `value` of the best plan that begins with it.
---@param weights pillbox.Weights
---@param search? pillbox.Search
---@return pillbox.Capsule[]
function Game:look_ahead(weights, search) end

---Ends the game as won, for its whole team. The other seats lose.
function Game:win() end

---Ends the game as lost.
function Game:lose() end

---Ends the game as a draw.
function Game:tie() end

---Starts matching and falling, with their hooks.
function Game:resolve() end

---Empties the bottle and the queue, and runs `setup` again. `state` and `score` are kept.
function Game:restart() end

---Stops play until `resolve` or `restart`. Timers, actions, clicks, `on_frame` and `draw` go on.
function Game:halt() end

---Calls a function after some frames, unless the game restarts or ends first.
---@param frames integer
---@param call fun(game: pillbox.Game)
function Game:later(frames, call) end

---In a hook: runs the hook that this one replaced, with `game` and these arguments, and gives its result.
---@param ... any
---@return any
function Game:super(...) end

---Bursts a cell. From `on_match` until that wave is removed, the cell joins the wave. At any other time it goes at
---once, and nothing falls until the next resolution.
---@param x integer
---@param y integer
---@return boolean popped False if the cell is empty, a wall, outside the bottle or already in the wave.
function Game:pop(x, y) end

---Takes a cell out of the wave that has matched.
---@param x integer
---@param y integer
---@return boolean spared False if it was not in the wave.
function Game:spare(x, y) end

---Locks the capsule where it is.
---@return boolean locked False if no capsule is under control, or it is still in the neck.
function Game:lock() end

---Whether a button or one of the mode's actions is down.
---@param button pillbox.Button|string
---@return boolean
function Game:held(button) end

---Whether a button or one of the mode's actions went down on this frame.
---@param button pillbox.Button|string
---@return boolean
function Game:pressed(button) end

---Sends lone halves to another seat.
---@param colors string A letter for each half, or "#" for a stone.
---@param seat? integer The next seat of another team that is still in play if absent.
function Game:send_garbage(colors, seat) end

---Shows a figure beside the bottle, or removes it.
---@param label string|number
---@param value string|number|pillbox.NewCapsule|nil A table is drawn as a capsule.
function Game:show(label, value) end

---Shows a message over the bottle, or removes it.
---@param text string|number|nil
---@param frames? integer 120 if absent; 0 is until it is replaced.
function Game:message(text, frames) end

---Plays a sound.
---@param name pillbox.Sound|string A shipped sound, or an asset.
function Game:sound(name) end

---Adds a row to the card of results.
---@param label string
---@param value string|number|nil `nil` removes it.
function Game:result(label, value) end

---Has the results offer to copy some text.
---@param text string|nil
function Game:share(text) end

---Changes the background or the music during a game.
---@param part "background"|"music"
---@param name string|nil An asset, or `nil` for the mode's own again.
function Game:skin(part, name) end

---Like `skin`, but any skin, `game:skin` and the player's Tune setting come first.
---@param part "background"|"music"
---@param name string|nil An asset, or `nil` for no suggestion.
function Game:suggest_skin(part, name) end

---Keeps cells from bots and pipes, which see them as empty: all of them, one, or a block.
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Game:hide(x, y, width, height) end

---Shows bots and pipes those cells again.
---@param x? integer
---@param y? integer
---@param width? integer
---@param height? integer
function Game:reveal(x, y, width, height) end

---Whether a cell is hidden, or with none given, whether any is.
---@param x? integer
---@param y? integer
---@return boolean
function Game:hidden(x, y) end

---Chooses the sprite that a tag's cells wear: in the bottle, on the falling capsule and in the preview.
---@param tag integer 1 to 15.
---@param sprite pillbox.Sprite|string|nil `nil` is the plain badge.
function Game:badge(tag, sprite) end

---Chooses what the key help says of a button or action. The button works as before.
---@param button pillbox.Button|string
---@param meaning string|nil At most 24 characters. Empty text leaves the button out, and `nil` is the usual.
function Game:describe(button, meaning) end

---Stops this seat's play and shows cards. When one is chosen, `call` runs and play goes on.
---@param question pillbox.Question
---@param call fun(game: pillbox.Game, number: integer)
function Game:ask(question, call) end

---Shows a character beside this seat's bottle, until the next call.
---@param sprite pillbox.Sprite|string|nil A square picture, best at 96 pixels. `nil` removes the portrait.
---@param frame? integer Which picture of a strip, from 1. Without it, they are shown in turn.
---@param text? string At most 40 characters, in a speech bubble. A small screen leaves it out.
function Game:portrait(sprite, frame, text) end

---Shows a line of dialogue, until the next call.
---@param line pillbox.Dialogue|nil `nil` removes the dialogue.
function Game:say(line) end

---@class (exact) pillbox.Question
---@field title? string At most 60 characters.
---@field choices (pillbox.Card|string)[] 1 to 12, of which at least one is enabled. Text alone is a name.

---A card. It may have fields of the mode's own too, such as a price.
---@class pillbox.Card
---@field name string At most 32 characters.
---@field text? string At most 200 characters.
---@field picture? pillbox.Sprite|string A sprite's name, or rows of cells.
---@field enabled? boolean False if it is shown but cannot be chosen.
---@field [string] any

---@class pillbox.Dialogue
---@field text string At most 200 characters. `{left}` and the like become the player's keys.
---@field name? string The speaker, in at most 32 characters.
---@field picture? pillbox.Sprite|string The speaker's picture. A scene shows its `actors` instead.
---@field frame? integer Which picture of a strip, from 1.
---@field letters? integer Shows only this many characters of the text.
---@field scene? pillbox.Scene Makes the dialogue take the place of the bottles.

---@class pillbox.Scene
---@field title? string At most 32 characters.
---@field actors? pillbox.Actor[] Up to 12, from left to right.
---@field speaker? integer The number of the actor who speaks.
---@field stars? pillbox.Star[] Up to 3 goals, each beside a star.
---@field next? pillbox.Button|string The button or action that a click or a tap presses.
---@field skip? pillbox.Button|string The button or action that the Skip button presses.

---@class pillbox.Actor
---@field picture pillbox.Sprite|string
---@field frame? integer Which picture of a strip, from 1.

---@class pillbox.Star
---@field text string At most 16 characters.
---@field earned? boolean

-- Bottles, tiles and the canvas ---------------------------------------------------------------------------------------

---A bottle. It has `==`, and `tostring` gives its picture.
---@class (exact) pillbox.Bottle
---@field width integer Its columns.
---@field height integer Its rows.
---@field viruses integer How many viruses it holds.
local Bottle = {}

---A bottle of the script's own, with the same cells.
---@return pillbox.Bottle
function Bottle:copy() end

---A cell as in a picture, such as "R*" or "..", or `nil` outside the bottle.
---@param x integer
---@param y integer
---@return string?
function Bottle:get(x, y) end

---A cell's tag, 0 if it has none, or `nil` outside the bottle.
---@param x integer
---@param y integer
---@return integer?
function Bottle:tag(x, y) end

---Fills or empties a cell. A half that loses its partner becomes a lone half.
---@param x integer
---@param y integer
---@param cell string As in a picture.
---@param tag? integer 0 to 15; it moves with the cell.
function Bottle:set(x, y, cell, tag) end

---Moves every cell but the walls, with its tag and its partner. Cells that leave the bottle or meet a wall are lost.
---@param dx integer -32 to 32.
---@param dy integer -32 to 32; less than 0 is up.
---@return integer lost
function Bottle:shift(dx, dy) end

---Turns the 2x2 block with this top left cell, and says whether there is such a block. A pair across its edge is cut.
---@param x integer
---@param y integer
---@param spin? pillbox.Spin "ccw" if absent.
---@return boolean
function Bottle:twist(x, y, spin) end

---Every filled cell, in reading order.
---@return pillbox.Cell[]
function Bottle:cells() end

---A new bottle, with a capsule locked in and the whole cascade played out. No hook runs.
---@param placement pillbox.Capsule
---@return pillbox.Bottle
---@return pillbox.Outcome
function Bottle:after(placement) end

---For each column, the rows from the floor up to its highest filled cell.
---@return integer[]
function Bottle:heights() end

---Counts that say how much work is left in it.
---@return pillbox.Features
function Bottle:features() end

---A grid of numbered tiles. It has `==` and `tostring`.
---@class (exact) pillbox.Tiles
---@field width integer Its columns.
---@field height integer Its rows.
---@field solved boolean The numbers are in reading order, and any facings are upright.
local Tiles = {}

---A grid of the script's own, with the same tiles.
---@return pillbox.Tiles
function Tiles:copy() end

---The numbers, in reading order.
---@return integer[]
function Tiles:list() end

---A tile's number, or `nil` outside the grid.
---@param x integer
---@param y integer
---@return integer?
function Tiles:get(x, y) end

---Exchanges two tiles.
---@param x integer
---@param y integer
---@param other_x integer
---@param other_y integer
function Tiles:swap(x, y, other_x, other_y) end

---Turns the block with this top left tile, and says whether there is such a block.
---@param x integer
---@param y integer
---@param spin? pillbox.Spin "ccw" if absent.
---@param size? integer The block's side, 2 to 4; 2 if absent.
---@return boolean
function Tiles:twist(x, y, spin, size) end

---Gives each tile a facing, which a twist turns.
---@param facings? integer[] Clockwise quarter turns, 0 to 3, in reading order; all upright if absent.
function Tiles:orient(facings) end

---The facings in reading order, or `nil` if the tiles have none.
---@return integer[]?
function Tiles:facings() end

---The counter-clockwise twists that solve the grid, which are the fewest for up to nine tiles; or nil and the reason.
---@return pillbox.Position[]? twists
---@return string? reason
function Tiles:solve() end

---What `draw` draws on. Lengths are in cells, and (1, 1) is the top left corner of the first cell.
---@class (exact) pillbox.Canvas
---@field width integer The columns of the bottle or tiles.
---@field height integer The rows of the bottle or tiles.
---@field screen pillbox.Area This seat's share of the standard picture. It is the same on every device.
local Canvas = {}

---Makes a place where a click or a tap presses an action or a button. It draws nothing.
---@param action pillbox.Button|string
---@param x number
---@param y number
---@param width number
---@param height number
function Canvas:button(action, x, y, width, height) end

---Fills a rectangle.
---@param x number
---@param y number
---@param width number
---@param height number
---@param color? pillbox.Paint White if absent.
---@param alpha? number Opacity, 0 to 1.
function Canvas:rect(x, y, width, height, color, alpha) end

---Draws a picture, one cell in size.
---@param sprite pillbox.Sprite|string A name, or a cell such as "R*".
---@param x number
---@param y number
---@param style? number|pillbox.SpriteStyle A number is the opacity, 0 to 1.
function Canvas:sprite(sprite, x, y, style) end

---Draws a panel like the standard ones.
---@param x number
---@param y number
---@param width number
---@param height number
---@param title? string
function Canvas:panel(x, y, width, height, title) end

---Writes text with its top at `y`.
---@param text string|number
---@param x number
---@param y number
---@param style? pillbox.TextStyle
---@return number height In cells. Returned only if the style has a `width`.
function Canvas:text(text, x, y, style) end

---@class (exact) pillbox.TextStyle
---@field color? pillbox.Paint White if absent.
---@field alpha? number Opacity, 0 to 1.
---@field align? "left"|"center"|"right" Which part of the text is at `x`.
---@field size? integer The scale, 1 to 4.
---@field width? number Wraps the text at this many cells.

---A rectangle, in cells.
---@class (exact) pillbox.Area
---@field x number Its left edge.
---@field y number Its top edge.
---@field width number
---@field height number

-- Records -------------------------------------------------------------------------------------------------------------

---A capsule or a placement. `x` and `y` are its bottom left. A piece has `shape`, `turns` and `facing` in place of
---`dir` and `colors`.
---@class pillbox.Capsule: pillbox.NewCapsule
---@field x integer Its column.
---@field y integer Its row; 0 is the neck.
---@field dir pillbox.Dir Horizontal or vertical.
---@field colors string Two letters, such as "RY": the left or bottom half's first.
---@field shape? string A piece's picture, as it stands.
---@field turns? pillbox.Turning What the turn buttons do to a piece.
---@field facing? integer A piece's clockwise quarter turns, 0 to 3.
---@field tags? integer[] Each cell's tag, if any has one.
---@field frames? integer In a placement, the frames that it takes to get there.
---@field value? number From `game:look_ahead`, what it is worth.
---@field plan? pillbox.Capsule[] From `game:look_ahead`, if asked for: where the capsules of the preview then go.

---A capsule as a mode makes it: only `colors` is needed, or for a piece `shape`.
---@class pillbox.NewCapsule
---@field x? integer `rules.spawn_x` if absent.
---@field y? integer `rules.spawn_y` if absent.
---@field dir? pillbox.Dir "h" if absent.
---@field colors? pillbox.Colors The left or bottom half's first.
---@field shape? string A picture of 1 to 6 cells within 4 by 4.
---@field turns? pillbox.Turning "rotate" if absent.
---@field facing? integer How `shape` is said to face; 0 if absent.
---@field tags? integer[] Each cell's tag, 0 to 15; a piece's are in reading order.
---@field frames? integer Ignored, so that a placement serves as a capsule.
---@field value? number Ignored likewise.
---@field plan? table Ignored likewise.

---@class pillbox.Position
---@field x integer The column.
---@field y integer The row.

---A filled cell.
---@class pillbox.Cell
---@field x integer Its column.
---@field y integer Its row.
---@field cell string As in a picture, such as "R*".
---@field color pillbox.Color|string Its letter; "#" for a stone or a wall.
---@field virus boolean It is a virus.
---@field tag integer 0 if it has none.

---Cells that go together.
---@class (exact) pillbox.Run
---@field color pillbox.Color The letter of its first cell.
---@field dir pillbox.RunDir How it lies.
---@field cells pillbox.Cell[] In reading order.

---A run as `find_matches` returns it.
---@alias pillbox.NewRun pillbox.Run|{ cells: pillbox.Position[] }

---One wave of matches.
---@class (exact) pillbox.Match
---@field runs pillbox.Run[] Its runs.
---@field cells pillbox.Cell[] Each matched cell once, in reading order.
---@field viruses integer How many of them are viruses.
---@field chain integer The wave's number in its resolution, from 1.

---What a whole resolution did.
---@class (exact) pillbox.Outcome
---@field viruses integer Viruses removed.
---@field cells integer Cells removed, viruses included.
---@field chain integer Waves of matches.
---@field runs integer Runs matched.
---@field falls integer Fall passes that moved something.

---A turn that was tried.
---@class (exact) pillbox.Turn
---@field to pillbox.Dir How the capsule was to lie.
---@field spin pillbox.Spin Which way it turned.
---@field x integer Its column before the turn.
---@field y integer Its row before the turn.
---@field ok boolean The turn happened.
---@field dx integer Columns that it was kicked.
---@field dy integer Rows that it was kicked.
---@field facing? integer The facing that a piece was to have.

---A turn that a kick policy is asked about.
---@class (exact) pillbox.KickTurn
---@field to pillbox.Dir How the capsule is to lie.
---@field spin pillbox.Spin Which way it turns.
---@field x integer Its column before the turn.
---@field y integer Its row before the turn.
---@field rules pillbox.Rules The game's rules, to read only.
---@field facing? integer The facing that a piece turns to.
---@field shape? string A piece's picture before the turn; `nil` for a pair.

-- Scenarios: only files that `pillbox test` runs have these -----------------------------------------------------------

---Declares a scenario. It passes unless its function raises an error.
---@param name string
---@param body fun()
function scenario(name, body) end

---Declares a scenario that searches many games for one in which `check` or a hook raises an error.
---@param name string
---@param search pillbox.Explore
function explore(name, search) end

---Declares a scenario that is not run, and is reported as skipped. Write it in place of `scenario` or `explore`.
---@param name string
---@param body fun()|pillbox.Explore
function skip(name, body) end

---Runs a function before each scenario of this file, and before each game of an `explore`.
---@param body fun()
function before_each(body) end

---Fails unless two values are equal: tables deeply, a bottle with a picture, tiles with a list.
---@param actual any
---@param expected any
---@param note? string Put before the failure's message.
function expect(actual, expected, note) end

---Fails unless two numbers differ by at most the tolerance.
---@param actual number
---@param expected number
---@param tolerance number
---@param note? string Put before the failure's message.
function expect_near(actual, expected, tolerance, note) end

---Fails unless the game, as the window would draw it, equals screens/NAME.png beside this file.
---@param game pillbox.ScenarioGame
---@param name string
function expect_screen(game, name) end

---Fails unless a function raises an error with some text in it.
---@param body fun()
---@param text string
---@return string message
function expect_error(body, text) end

---Starts a game, and gives seat 1 with its first capsule under control. Only scenarios have it.
---@param start pillbox.Start
---@return pillbox.ScenarioGame
function pillbox.start(start) end

---Plays a replay, and gives seat 1's game as it then is. Only scenarios have it.
---@param path string from the scenario's file
---@param frame? integer the last frame unless given
---@param mode? string a mode to play in place of the recorded scripts
---@return pillbox.ScenarioGame
function pillbox.replay(path, frame, mode) end

---@class (exact) pillbox.Start
---@field mode string|pillbox.Mode A name, a path from the scenario's file, or a mode's table.
---@field with? string|string[] Modes to mix in, the later winning.
---@field seed? integer 0 to 4294967295; 1 if absent.
---@field options? table<string, pillbox.OptionValue> A key such as "2.level" is for one seat.
---@field kick? string A kick's name or path, to put over the mode's.
---@field players? integer|string[] How many seats, or who sits in each.
---@field bottle? string|pillbox.Bottle Replaces the bottle that `setup` made.
---@field tiles? pillbox.Tiles|integer[] Replaces the tiles that `setup` made.
---@field capsules? (pillbox.Colors|pillbox.NewCapsule)[] Replace the first capsules dealt.
---@field saved? table What `game.saved` starts as.
---@field today? string What `game.today` is.
---@field attended? boolean What `game.attended` is in each seat that has no bot.
---@field stage? integer The stage to play, locked or not.
---@field practice? boolean What `game.practice` is.
---@field handling? pillbox.Handling|pillbox.Handling[] The player's own timings, for every seat or for each.
---@field check? fun(game: pillbox.ScenarioGame) Is called with seat 1's game after every frame, from frame 0.

---@class (exact) pillbox.Explore
---@field start pillbox.Start How each game starts. Its seed is varied, unless this gives one.
---@field check? fun(game: pillbox.ScenarioGame) Is called with seat 1's game after every frame, from frame 0.
---@field vary? string[]|boolean The options to vary, and perhaps "stage" and "players". `true` varies them all.
---@field games? integer How many games to play. Without it, the search takes a few seconds.
---@field frames? integer The most frames in a game; 18,000 if absent.

---A player's own timings, each from 1 to 60 frames.
---@alias pillbox.Handling { repeat_delay?: integer, repeat_rate?: integer, soft_drop?: integer }

---A game that a scenario plays.
---@class (exact) pillbox.ScenarioGame: pillbox.Game
---@field opponents pillbox.ScenarioGame[] The other seats' games, which take the same calls.
local ScenarioGame = {}

---Taps each button or action in turn, two frames a tap. A list is tapped together.
---@param ... pillbox.Button|string|string[]
function ScenarioGame:press(...) end

---Holds a button, or a list of them.
---@param buttons pillbox.Button|string|string[]
---@param frames integer
function ScenarioGame:hold(buttons, frames) end

---Holds buttons in several seats at once, from seat 1 on. A seat may also click or answer on each of the frames.
---@param seats (string|string[]|{ buttons?: string|string[], click?: (integer|pillbox.Spin)[], answer?: integer })[]
---@param frames integer
function ScenarioGame:hold_all(seats, frames) end

---Replaces the contents of `game.saved`, as the window does when another game has saved.
---@param saved table
function ScenarioGame:update_saved(saved) end

---Lets frames pass: without a number, until a capsule is under control, a question is open or neither will come.
---@param frames? integer
function ScenarioGame:wait(frames) end

---Holds Down until the capsule locks, then waits for the next one.
function ScenarioGame:drop() end

---Clicks a cell, which takes a frame.
---@param x integer
---@param y integer
---@param spin? pillbox.Spin "ccw" if absent, as the left button is.
function ScenarioGame:click(x, y, spin) end

---Answers the open question, which takes a frame.
---@param choice integer|string Its number from 1, or its name.
function ScenarioGame:answer(choice) end

---Lends this seat to a bot, until its game ends or for so many frames.
---@param bot string|string[] A name, or a path from the scenario's file. A list has a bot or "human" for each seat.
---@param frames? integer
function ScenarioGame:play(bot, frames) end

---This seat's events so far, oldest first.
---@param type? pillbox.EventType All types if absent.
---@return pillbox.Event[]
function ScenarioGame:events(type) end

---The mode's canvas calls on the last frame. Each has `call`, such as "text", and its arguments by name.
---@return table<string, any>[]
function ScenarioGame:drawn() end

---Sixteen hex digits that cover the round so far, but not `game.state` or what is shown.
---@return string
function ScenarioGame:hash() end

---@alias pillbox.EventType
---| "setup"
---| "capsule"
---| "shift"
---| "turn"
---| "hard_drop"
---| "lock"
---| "match"
---| "pop"
---| "fall"
---| "settle"
---| "clear"
---| "top_out"
---| "attack"
---| "garbage"
---| "score"
---| "action"
---| "click"
---| "cursor"
---| "ask"
---| "answer"
---| "twist"
---| "swap"
---| "sound"
---| "end"

---Something that happened. Its other fields depend on its type.
---@class pillbox.Event
---@field type pillbox.EventType What happened.
---@field frame integer When.
---@field [string] any
