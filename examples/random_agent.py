"""The loop that every learner starts from. It needs: pip install '.[envs]'"""

import gymnasium

if __name__ == "__main__":
    env = gymnasium.make("tilecade.envs:tilecade/BlocksPlacements-v0", render_mode="ansi")
    env.action_space.seed(1)
    observation, info = env.reset(seed=1)
    pieces, over = 0, False
    while not over:
        action = env.action_space.sample(info["action_mask"])
        observation, reward, over, _, info = env.step(action)
        pieces += 1
    print(env.render())
    print(f"topped out after {pieces} pieces")
