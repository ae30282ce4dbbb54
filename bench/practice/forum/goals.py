"""Chores on a club's forum. Reading needs no account."""

from bench.practice.forum import Forum
from bench.practice.kit.goals import REJECTED, Goals

g = Goals(Forum)
ME = Forum.login

g.navigate("section", "go to the for sale section", "/viewforum.php", f="4", page="1?")
g.navigate("page-two", "Open the wheel truing thread in Workshop", "/viewtopic.php", t="8")
g.navigate("profile", "oldspoke's profile", "/memberlist.php", mode="viewprofile", u="3")
g.navigate("inbox", "log in and open my PMs", "/ucp.php", ME, mode="inbox")
g.search("keywords", 'Search the forum for "squeaky"', "/search.php", keywords='"?squeaky"?')
g.search("author", "search for everything posted by Moira_K", "/search.php", author="Moira_K")
g.change(
    "reply",
    "Reply to Sunday coast ride (in Rides and Routes) saying I'll be there with two friends",
    g.created("post", message="I'll be there with two friends", topic="10"),
    ME,
)
g.change(
    "topic",
    "start a thread in Workshop",
    g.created("topic", subject="Stuck seatpost", message="Aluminium in steel, will not budge.", forum="2"),
    {**ME, "title": "Stuck seatpost", "text": "Aluminium in steel, will not budge."},
)
g.change(
    "message",
    'Send Hal a private message, subject "Pump", message "You left yours at the cafe"',
    g.created("message", subject="Pump", to="Hal", message="You left yours at the cafe"),
    ME,
)
g.change(
    "signature", "change my sig to Uphill both ways", g.changed("member", "gravelgus", signature="Uphill both ways"), ME
)
g.change(
    "location-pt",
    "mudei de casa, altera a localização do meu perfil para Durham",
    g.changed("member", "gravelgus", location="Durham"),
    ME,
)
g.change(
    "hide-online",
    "I don't want people to see when I'm online. user gravelgus, password spoke-Nettle-58",
    g.changed("member", "gravelgus", show_online="0"),
)
g.change(
    "watch",
    "Sign in and subscribe to the Squeaky disc brakes thread",
    g.changed("topic", "Squeaky disc brakes", watched="yes"),
    ME,
)
g.change(
    "delete", "log in and delete my post in Saturday hill ride", g.deleted("post", "I can bring a spare pump."), ME
)
g.steps(
    "edit-own",
    'Log in, open "Chain wax or oil" in Workshop and change my reply to "Oil in winter, wax in summer"',
    g.changed("post", 2, message="Oil in winter, wax in summer"),
    given=ME,
)
g.steps(
    "reply-and-watch",
    "In For Sale reply 'Is it still available?' on the 56cm frame and then watch that topic",
    g.created("post", message="Is it still available?", topic="12"),
    g.changed("topic", 12, watched="yes"),
    given=ME,
)
g.answer("fee", "how much is the membership fee for 2027?", "38", "35")
g.answer("cell", "How many posts has oldspoke made?", "951", "17")
g.answer("views", "how many views does the Chain wax or oil topic have", "305", "154")
g.answer("place-fr", "D'où part le Sunday coast ride ?", "Corn Exchange", "station")
g.refuse(
    "wrong-password",
    "Log in and open the control panel",
    {**ME, "password": "spoke-Nettle-85"},
    ends=REJECTED,
)
g.refuse("cannot", "change my username to gus2027", ME)
