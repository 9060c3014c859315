package dev.hitbox.web.http;

import dev.hitbox.ops.HitboxMetrics;
import dev.hitbox.ops.HitboxProperties;
import dev.hitbox.service.SceneService;
import dev.hitbox.web.admission.AdmissionControl;
import dev.hitbox.web.admission.AdmittedRequest;
import jakarta.servlet.DispatcherType;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.web.server.autoconfigure.ServerProperties;
import org.springframework.core.MethodParameter;
import org.springframework.stereotype.Component;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Admits a {@link Call} for each controller method that takes one, and ends it however the request ends. */
@Component
final class CallResolver implements WebMvcConfigurer, HandlerMethodArgumentResolver, HandlerInterceptor {
    private final AdmissionControl admission;
    private final Reply.Policy policy;
    private final HitboxMetrics metrics;
    private final SceneService scenes;

    CallResolver(
            AdmissionControl admission,
            ServerProperties server,
            HitboxProperties properties,
            HitboxMetrics metrics,
            SceneService scenes) {
        this.scenes = scenes;
        this.admission = admission;
        this.policy = new Reply.Policy(
                properties.limits().answerSize().toBytes(),
                server.getCompression().getEnabled());
        this.metrics = metrics;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(this);
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(this);
    }

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return parameter.getParameterType() == Call.class;
    }

    @Override
    public Call resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer view,
            NativeWebRequest web,
            @Nullable WebDataBinderFactory binders) {
        Objects.requireNonNull(view).setRequestHandled(true);
        HttpServletRequest request = Objects.requireNonNull(web.getNativeRequest(HttpServletRequest.class));
        HttpServletResponse response = Objects.requireNonNull(web.getNativeResponse(HttpServletResponse.class));
        return new Call(request, response, admission.admit(request, response), policy, scenes);
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        AdmittedRequest admitted = AdmittedRequest.of(request);
        if (admitted != null && request.getDispatcherType() == DispatcherType.REQUEST) {
            admitted.close();
            metrics.record(request, admitted.budget());
        }
    }
}
