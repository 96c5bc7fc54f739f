FROM node:22-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --include=dev && npm pack --ignore-scripts --pack-destination /tmp

FROM node:22-slim
COPY --from=build /tmp/deep-review-*.tgz /tmp/
RUN npm install --global /tmp/deep-review-*.tgz && npm cache clean --force && install -d -o node /data
USER node
ENV DEEP_REVIEW_HOME=/data PORT=8787
VOLUME /data
EXPOSE 8787
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
CMD ["deep-review", "serve", "--host", "0.0.0.0"]
