"""Everyday words that mean nothing to the fight. They are looked up last, so a name or a known word comes first.

Knowing them tells "the cart hits Ana" from "Cort hits Ana", where someone's name is misspelled.
"""

THINGS = """
    agony air alcove ale alley altar amulet anchor ant anvil anything arch archway armoury ash ashes avalanche awning
    backfire backlash balcony bale ball ballista ballistae bank banner bar barb barn barracks barrel barricade barrier
    basin battlement beach bearing bed beehive beer bell belt bench berry billow blaze blizzard blood board boardwalk
    boat body bog boiler bolas bolt bomb bone bonfire book bookcase bookshelf boot bottle bowl box bracer bramble branch
    brazier brew briar brick bridge brine brush bucket buckler building burrow bush cabin cable cage caltrop camp
    campfire canal candelabra candle cannon cannonball canopy capstan cargo carpenter carpet carriage cart cask casket
    castle catapult catwalk cauldron cave cavein cavern ceiling cellar censer chain chair chalice chamber chandelier
    channel chapel chasm cheek cheese chimney chunk chute cistern city clap clearing cliff cloak cloud coal cobweb
    coffin coil coin collapse column coop coral corner corpse corridor courtyard crack crag crane crate crater creek
    crevasse crevice crossfire crowbar crown crucible crypt crystal cup current curtain dais dam daughter dawn debris
    deck den depth dice dirt ditch dock dome door doorway drain drape draught drawbridge dream drift drum dune dungeon
    dust earth earthquake edge egg elixir ember entrance eruption everything eye farm farmhouse feedback fence fern
    fight finger fingertip fireplace firework fissure flag flagon flask flesh flood floor floorboard flour fog foliage
    font foot forest forge fort fountain fragment fume fungus furnace furniture gallery gangplank gap garden gas gate
    gatehouse gauntlet gear gem geyser glacier glass gloom glory glyph goblet gold gong goo grass grate grave gravel
    gravestone graveyard grenade ground grove guano gulch gully gun gunpowder gust gutter hail hall hallway harpsichord
    hatch hatchway hay haystack hazard haze headstone heap hearth heat hedge hellfire helm helmet herb hill hive hold
    hole hook hourglass house hull hut icicle idol incense inferno inn island item jar jaw jet jug jungle keep keg kiln
    kitchen ladder lake lamp landing landslide lantern lead leaf ledge leech lever lid limb lip list locket loft log
    lumber lute machine magma mail mangonel manhole mantle market marsh masonry mast mausoleum maypole mead meadow metal
    miasma mill mind mine minecart mini miniature mirror mist moat mold moon moonlight moss mould mound mountain muck
    mud mug mushroom music necklace needle nest nettle niche noise note obelisk ocean oil orb oven overhang palisade pan
    parapet passage passageway path pavement pebble pedestal pendant pendulum pep pew philter piano pier pile pillar
    pipe piston pitch pitchfork plank plant plate platform plinth plume pole pollen pond pool porch portal portcullis
    post powder press puddle pulley pulse pyre quake quicksand rack raft rafter rail railing rain ram ramp rampart range
    ravine reed reef relic ridge rift rigging ring ritual river road rockfall rockslide rod roof rooftop root rope
    rubble rug ruin rum rune rust sack sail salve sand sandbag sandstorm sap sarcophagi sarcophagus saw scaffold
    scaffolding scree scroll sea seal seaweed sewage sewer shack shadow shaft shard shed sheet shelf ship shock
    shockwave shore shrapnel shrine sigil sinkhole sky slab slag sleet slime slope sludge sluice smell smog smoke snare
    snow snowbank snowdrift something son song soot soul spar spark speech spine spire splash splinter spore spout spray
    spring square stable stack stage stair staircase stairway stairwell stake stalactite stalagmite stall stampede
    statue steam stench stink stone stool storm stove straw stream street stuff stump suit sulfur sun sunlight surf
    swamp symbol table talisman talk tangle tank tankard tapestry tar tavern temple tent terrace terrain thicket thorn
    throne tide tile timber time token tomb tombstone tome tonic tooth torch tornado totem tower town toxin track trail
    trapdoor tray trebuchet tree treeline treetop tremor trench tripwire trough trunk tune tunnel turret undergrowth
    undertow urchin urn valve vapor vapour vase vat vault venom vent vial village vine volcano wagon walkway wall wand
    ward warehouse watchtower water waterfall wax web webbing weed wheel whirlpool whirlwind whistle wind window wine
    wire wood woodpile word workbench world wreck wreckage yard
    """
"""Nouns, in the singular."""

QUALITIES = """
    ancient arcane bad barbed black blazing blessed bloody blue boiling bright bronze brown bubbling caustic choking
    clumsy collapsing cruel crumbling cursed dark deadly deep dense dim dirty east eastern enchanted enormous evil far
    fat filthy flaming flying foggy foul frozen glowing golden green hidden high holy hot icy iron jagged large long
    loose loud low lower mean misty molten muddy murky narrow nervous north northern noxious open poisonous quick razor
    red rickety rotten rotting rough rusted rusty sacred scalding shaky shallow sharp sheer short sick slick slimy
    slippery small smoking smoky solid south southern spiked spiky steel steep sticky stinking stray strong sudden
    swinging tall thick thin thorny tiny toxic ugly unholy upper vile west western wet white wicked wide wild wobbly
    wooden yellow
    """
"""What may be said of a thing."""

MOVES = """
    amble barrel beckon blink blunder bob bolster bounce bow brace bristle brood buck burrow cheer chuckle circle
    clatter clench climb cough cower crouch cry dance dangle dart dive drift drool duck edge fidget flail flap flex
    flinch flit float flutter fly frown fume gallop gasp gaze giggle glance glide gloat glow grimace grit grumble hobble
    hop hover huddle hum hunker hurry hurtle inch jeer jog kneel lean leer limp lock lollop loom lurk mumble ooze pace
    pad pant pause peek peer phase pivot plod plummet plunge pose prance prowl puff race rattle rave recoil reel regroup
    reposition roam rumble sail saunter scamper scoff scoot scowl scrabble shake shiver shudder sidle skid skip skulk
    slide slink slog slosh smirk snap sneak sneer sneeze sniff snort soar splash spring sprint squeal squeeze squirm
    stalk stamp stare steady steel stir stoop stretch stroll strut swagger sway sweat swerve tiptoe toddle totter tower
    tramp tremble trot trudge twirl twist twitch vault veer waddle waltz wander waver weave weep whimper whistle whoop
    wince wink wobble wriggle writhe yelp zip zoom
    """
"""Verbs for what anyone may do without changing a figure."""
