// The JSON of the routes. /api/openapi.json describes each field.

export interface Place {
  x: number;
  y: number;
}

export interface Health {
  id: string;
  now: string;
}

export interface Player {
  id: number;
  name: string;
  token: string;
}

export interface Course {
  start: Place;
  flags: Place[];
  radius: number;
  par_ticks: number;
}

export interface Daily {
  day: string;
  code: string;
  course: Course;
  next_rollover: string;
}

export interface Barriers {
  north_west: Place;
  south_east: Place;
  png: string;
}

export interface StartedRun {
  id: number;
  day: string;
  code: string;
  course: Course;
  expires: string;
}

export interface FinishedRun {
  ticks: number;
  best_ticks: number;
  rank: number;
}

export interface Entry {
  rank: number;
  player: number;
  name: string;
  ticks: number;
}

export interface Standing {
  runs_left: number;
  ghost: Place[] | null;
  ghost_ticks: number;
}

export interface Ranking {
  day: string;
  entries: Entry[];
  players: number;
  you: Entry | null;
  earlier: string | null;
  later: string | null;
}

export interface Guess extends Place {
  hint: "hit" | "hot" | "warm" | "cold";
}

export interface Round {
  seeker: number;
  spot: Place;
  guesses: Guess[];
  try: number;
  out: number;
}

export interface State {
  id: number;
  code: string;
  practice: boolean;
  phase: "waiting" | "hiding" | "seeking" | "over";
  turn: number;
  inning: number;
  innings: number;
  players: { id: number; name: string; hits: number }[];
  hider: number | null;
  seeker: number | null;
  try: number;
  hit: number;
  out: number;
  bands: { hit: number; hot: number; warm: number };
  area: (Place & { radius: number }) | null;
  guesses: Guess[];
  rounds: Round[];
  deadline: string | null;
  ending: "played" | "nearer" | "idle" | "unanswered" | null;
  winner: number | null;
  invited: number | null;
  rematch: number | null;
}
