import { argument, choice, count, flag, mount, name, path, text, variables } from "../declare/parameters.ts";
import { declareTools } from "../declare/tool.ts";

const needs = ["docker"] as const;
const withRegistry = ["docker", "network", "credentials"] as const;
const container = name("The container").required();
const containers = name("The containers").many().required();
const image = name("The image").required();
const filter = text("--filter", "Conditions, such as name=web").many();
const format = text("--format", "A Go template, or json");
const env = variables("--env", "Variables for the container");
const workdir = name("--workdir", "The directory in the container");
const user = name("--user", "The user in the container");
const command = argument("The command and its arguments").many();
const tail = count("--tail", "How many of the last lines").or(200);
const since = name("--since", "Only after this time, or for this long, such as 10m");
const noCache = flag("--no-cache", "Build every layer anew");
const buildArguments = variables("--build-arg", "Values for ARG");

const files = path("--file", "The Compose files").many().leading();
const services = name("Only these services").many();
const service = name("The service").required();

export const docker = declareTools("docker", {
  DockerPs: {
    does: "List containers",
    runs: "docker ps",
    takes: { all: flag("--all", "Stopped ones too"), filter, format },
    needs,
  },
  DockerImages: {
    does: "List images",
    runs: "docker images",
    takes: { all: flag("--all", "Intermediate ones too"), filter, format, repository: name("Only this repository") },
    needs,
  },
  DockerInspect: {
    does: "Show the details of containers, images, networks or volumes",
    runs: "docker inspect",
    takes: { format, names: name("What to inspect").many().required() },
    needs,
  },
  DockerLogs: {
    does: "Print a container's log",
    runs: "docker logs",
    takes: { tail, since, timestamps: flag("--timestamps", "With times"), container },
    needs,
  },
  DockerStats: {
    does: "Show what containers use of the processor and memory",
    runs: "docker stats --no-stream",
    takes: { format, containers: name("Only these containers").many() },
    needs,
  },
  DockerNetworkLs: { does: "List networks", runs: "docker network ls", takes: { filter, format }, needs },
  DockerVolumeLs: { does: "List volumes", runs: "docker volume ls", takes: { filter, format }, needs },
  DockerBuild: {
    does: "Build an image",
    runs: "docker build",
    takes: {
      tags: name("--tag", "Names for the image").many(),
      file: path("--file", "The Dockerfile"),
      target: name("--target", "The stage to build"),
      platform: name("--platform", "Such as linux/amd64"),
      buildArguments,
      noCache,
      context: path("The directory to build from").or("."),
    },
    mutates: true,
    needs: withRegistry,
  },
  DockerRun: {
    does: "Run a command in a new container",
    runs: "docker run",
    takes: {
      name: name("--name", "A name for the container"),
      detach: flag("--detach", "Leave it running"),
      remove: flag("--rm", "Remove it when it ends"),
      network: choice(["none", "bridge"], "--network", "Its network"),
      ports: name("--publish", "Ports, such as 127.0.0.1:8080:80").many(),
      volumes: mount("--volume", "Paths of the project, as PATH:/TARGET or PATH:/TARGET:ro").many(),
      env,
      workdir,
      user,
      image,
      command,
    },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerExec: {
    does: "Run a command in a container that is running",
    runs: "docker exec",
    takes: { env, workdir, user, container, command: command.required() },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerStart: { does: "Start containers", runs: "docker start", takes: { containers }, mutates: true, needs },
  DockerStop: { does: "Stop containers", runs: "docker stop", takes: { containers }, mutates: true, needs },
  DockerRestart: { does: "Restart containers", runs: "docker restart", takes: { containers }, mutates: true, needs },
  DockerRm: {
    does: "Remove containers",
    runs: "docker rm",
    takes: {
      force: flag("--force", "Even those that are running"),
      volumes: flag("--volumes", "Their anonymous volumes too"),
      containers,
    },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerRmi: {
    does: "Remove images",
    runs: "docker rmi",
    takes: { force: flag("--force", "Even those in use"), images: name("The images").many().required() },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerTag: {
    does: "Give an image another name",
    runs: "docker tag",
    takes: { image, tag: name("The new name").required() },
    mutates: true,
    needs,
  },
  DockerPull: {
    does: "Download an image",
    runs: "docker pull",
    takes: { platform: name("--platform", "Such as linux/amd64"), image },
    mutates: true,
    needs: withRegistry,
  },
  DockerPush: {
    does: "Send an image to its registry",
    runs: "docker push",
    takes: { image },
    mutates: true,
    destroys: true,
    needs: withRegistry,
  },
  DockerComposeUp: {
    does: "Start services, and leave them running",
    runs: "docker compose up --detach",
    takes: {
      files,
      build: flag("--build", "Build their images first"),
      wait: flag("--wait", "Wait until they are healthy"),
      recreate: flag("--force-recreate", "Make their containers anew"),
      services,
    },
    mutates: true,
    needs: withRegistry,
  },
  DockerComposeDown: {
    does: "Stop services, and remove their containers and networks",
    runs: "docker compose down",
    takes: {
      files,
      volumes: flag("--volumes", "Their volumes too"),
      orphans: flag("--remove-orphans", "Containers of services that are no longer defined too"),
    },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerComposePs: {
    does: "List the containers of services",
    runs: "docker compose ps",
    takes: { files, all: flag("--all", "Stopped ones too"), format, services },
    needs,
  },
  DockerComposeLogs: {
    does: "Print the logs of services",
    runs: "docker compose logs --no-color",
    takes: { files, tail, since, services },
    needs,
  },
  DockerComposeConfig: {
    does: "Check the Compose files, and print them merged",
    runs: "docker compose config",
    takes: {
      files,
      quiet: flag("--quiet", "Only check"),
      servicesOnly: flag("--services", "Only the services' names"),
    },
  },
  DockerComposeBuild: {
    does: "Build the images of services",
    runs: "docker compose build",
    takes: { files, buildArguments, noCache, services },
    mutates: true,
    needs: withRegistry,
  },
  DockerComposeRestart: {
    does: "Restart services",
    runs: "docker compose restart",
    takes: { files, services },
    mutates: true,
    needs,
  },
  DockerComposeExec: {
    does: "Run a command in a service that is running",
    runs: "docker compose exec -T",
    takes: { files, env, workdir, user, service, command: command.required() },
    mutates: true,
    destroys: true,
    needs,
  },
  DockerComposeRun: {
    does: "Run a command in a new container of a service",
    runs: "docker compose run --rm -T",
    takes: { files, env, workdir, user, alone: flag("--no-deps", "Start no other service"), service, command },
    mutates: true,
    destroys: true,
    needs,
  },
});
