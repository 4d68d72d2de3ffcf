"""Table talk. Even lines were for tuning, and odd lines are held out."""

_EXCLAMATIONS = (
    "Oh no!|Yes!|No!|Wait!|What?|Hey!|Okay.|Come on!|Sorry.|Oops!|Wow!|Again!|Ready?|Go!|Next!|Stop!|Me!|"
    "Why?|Right.|Nice!|Cat!|Dog!|Sock.|Box.|Ball!|Snack!|Rabbit.|Hamster!|Mum!|Dad!|Thanks.|Please.|"
    "Flip it!|My turn.|Your turn.|Not fair!|Too slow!|Got it!|No way!|Never mind.|One, two.|Hush!|Maybe.|"
    "Really?|Oh man!|Good one.|Fine.|Nine.|Back.|Pick.|Movies?|Cookies!|Ha ha ha!|Ha ha!|Hee hee hee!|"
    "Ho ho ho!|Ha!|Ah ha ha ha ha!|Hmm.|Ugh!"
)
_SENTENCES = (
    "Whose turn is it to flip the card?|I think that one was mine, actually.|"
    "Can somebody pass me the crisps?|We need to pack the bags before bed.|"
    "The dog gets the zoomies every evening.|You said it before the card landed.|"
    "That hamster looks so guilty.|Put it back in the doghouse.|How many cards have you got now?|"
    "I have nine, and you have five.|Is there another pack of cards in the box?|"
    "Your pile is bigger than mine.|I was going to say that!|Read what the rabbit says.|"
    "We could watch a movie after this game.|Stop laughing, I can't think.|Grandma is winning again.|"
    "It is nearly time for dinner.|Those two are both socks, look.|I don't mind if you go first.|"
    "Did anybody feed the cat this morning?|Next time I will be much faster.|"
    "That was the last one, count them up.|Why is it called zoomies, anyway?|"
    "My phone is nearly out of battery.|Move your elbow, I can't see the table.|"
    "You have to sit this one out.|The black bag is at the back of the car.|"
    "One more round and then homework.|Who left the kitchen light on?"
)
SENTENCES = _SENTENCES.split("|")
_LINES = _EXCLAMATIONS.split("|") + SENTENCES

TUNING_TALK, HELD_OUT_TALK = _LINES[::2], _LINES[1::2]
TUNING_NAMES = ("Biscuit", "Luna", "Mr Whiskers", "Rex", "Noodle", "Zoë")
HELD_OUT_NAMES = ("Waffles", "Bella", "Captain Fluff", "Max", "Pepper", "Chloé")
