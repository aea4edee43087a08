# The server, as an image. See docs/deployment.md.
ARG BASE=debian:12-slim

FROM $BASE AS build
WORKDIR /source
COPY . .
RUN ./dev build && strip -o /foretick build/release/bin/foretick

# The packages that the program needs, read off the program itself.
RUN apt-get install -qq --no-install-recommends dpkg-dev \
 && mkdir debian && touch debian/control \
 && dpkg-shlibdeps -O /foretick > shlibs \
 && sed 's/^shlibs:Depends=//' shlibs > /depends

FROM $BASE
COPY --from=build /depends /tmp/depends
RUN apt-get update -qq \
 && DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --no-install-recommends "$(cat /tmp/depends)" \
 && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/depends \
 && useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin foretick \
 && install -d -o foretick -g foretick /data
COPY --from=build /foretick /usr/local/bin/foretick

# These addresses are beyond loopback, so the server starts only with a token or FORETICK_NO_AUTH.
ENV FORETICK_GRPC=0.0.0.0:50051 FORETICK_HTTP=0.0.0.0:8080 FORETICK_DATA=/data
USER 10001:10001
VOLUME /data
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=6s --start-period=60s CMD ["foretick", "health"]
ENTRYPOINT ["foretick"]
CMD ["serve"]
