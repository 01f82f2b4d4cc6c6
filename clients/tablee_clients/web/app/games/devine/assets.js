import { assets } from "../../table/api.js";

export const { t, art } = assets("devine");
