"""Tournaments for the browser's tests, whose other entrants have no browser."""

BRIEF_DEVINE = {"game": "devine", "options": {"deck": [1, 2, 3, 4, 5]}}


async def organise(organiser, others=(), stages=2, **fields):
    """Gives the code. The organiser does not play, and no clock runs out."""
    fields = BRIEF_DEVINE | {"stages": stages, "turn_seconds": 3600, "watch": True} | fields
    code = (await organiser.do("create_tournament", **fields))["tournament"]
    for other in others:
        await other.do("join_tournament", tournament=code)
    return code


async def until_entered(organiser, count):
    return await organiser.next("tournament", where=lambda push: len(push["standings"]) == count)


async def sit(entrant, stage):
    """Go to one's table, and give its code."""
    room = (await entrant.next("tournament", status="playing", stage=stage))["room"]
    await entrant.do("join", room=room)
    return room


async def close_stage(organiser, code, stage):
    await organiser.do("close_stage", tournament=code, stage=stage)
    over = ("between_stages", "finished")
    return await organiser.next("tournament", stage=stage, where=lambda p: p["status"] in over)


async def to_standings(phone):
    """From a table that has finished, which would go there by itself a few seconds later."""
    await phone.page.wait_for_function(
        """() => {
          document.querySelector(".next:has([href='#icon-ranking']) .primary")?.click();
          return document.documentElement.matches(".tournament");
        }"""
    )
