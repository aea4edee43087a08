import { init, stateTable, type EntityInit, type Vec2, type World } from "foretick";

const foretick = await init({ maxMemory: 2 ** 28 });
const ball: EntityInit = { shape: { circle: { radius: 1 } }, position: [0, 5], motion: "dynamic" };
const world: World = foretick.createWorld({}, { behaviors: { idle: (self) => self.sleep() } });
const id: number = world.spawn({ ...world.entity(world.spawn(ball)), id: 0 });

export const hash: string = world.timeline().whatIf({}).hash;
export const soon: Vec2 | undefined = world.predict(id, { ms: 500, path: true }).state?.position;
export const positions: Float64Array = world.readStates(stateTable()).position;
export const restored: World = foretick.restore(world.snapshot());

// @ts-expect-error A misspelt field.
world.spawn({ shape: { circle: { raduis: 1 } } });
// @ts-expect-error No such motion.
world.spawn({ ...ball, motion: "fixed" });
// @ts-expect-error A time has a unit.
world.state(id, 500);
// @ts-expect-error It is internal.
world.pointer;
