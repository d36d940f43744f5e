import express from "express";
import { router } from "./api/routes";

express().use(express.json()).use(router).listen(3000);
