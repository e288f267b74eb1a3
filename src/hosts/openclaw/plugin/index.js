import { openclawPlugin } from "../hosts/openclaw/index.js";

export default openclawPlugin();
