require("./loop.cjs")(require("conatus"), require("conatus/node"));
