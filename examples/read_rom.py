"""Pop every cart of the Minecart ROM, and have the evidence say which press popped which."""

import tickproof

NOTE_BLOCK = (11, -54, -23)

with tickproof.lab("minecart-rom") as lab:
    run = lab.run_dir
    presses = []
    for _ in range(lab.entities()["total"]):
        presses.append(lab.use(*NOTE_BLOCK).receipt.call)
        lab.step(24)
    lab.step(200, until="rest")

# The server is gone. The verdict comes from the run's files alone.
verification = tickproof.verify(run)
for cart in verification.to_json()["carts"]:
    contents = ", ".join(f"{item['count']} {item['id']}" for item in cart["items"])
    print(f"press {presses.index(cart['call']) + 1}: {contents}")
print(f"{verification.verdict} on {verification.engine}")
